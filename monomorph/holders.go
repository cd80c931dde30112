package monomorph

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/prim"
)

// keepHolders lets data keep alive what it holds, even in a field that nothing reads. A program with weak
// pointers may rely on that. A holder is a value from which a weak pointer's target can be reached.
//
//	val n = #2 pair      =>      val _ = opaque pair   val n = #2 pair
//
// Other types, and reads that leave no holder behind, are optimized as usual.
func keepHolders(p *xml.Program) {
	k := &keeper{Builder: xml.Builder{Program: p}, holds: make([]bool, p.Types.Len())}
	k.findHolders()
	top := xml.Exp{Decs: p.Decs}
	k.exp(&top)
	p.Decs = top.Decs
}

type keeper struct {
	xml.Builder
	holds []bool // by type
}

func (k *keeper) findHolders() {
	var work []xml.TypeID
	within := make([][]xml.TypeID, len(k.holds))
	for t := xml.TypeID(1); int(t) < len(k.holds); t++ {
		parts := slices.Clone(k.Types.Get(t).Args)
		switch {
		case k.Types.Get(t).Kind == xml.ArrowType:
			continue
		case k.TyconOf(t).Kind == xml.Weak:
			work = append(work, parts...)
			continue
		}
		for _, con := range k.TyconOf(t).Cons {
			parts = append(parts, fieldTypes(con)...)
		}
		for _, part := range parts {
			within[part] = append(within[part], t)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		if t := work[0]; !k.holds[t] && !k.TyconOf(t).IsWord() && k.TyconOf(t).Kind != xml.Real {
			k.holds[t], work = true, append(work, within[t]...)
		}
	}
}

func fieldTypes(con xml.Con) (types []xml.TypeID) {
	for _, field := range con.Fields {
		types = append(types, field.Type)
	}
	return types
}

func (k *keeper) exp(e *xml.Exp) {
	*e = k.Block(func() xml.VarID {
		var previous xml.VarID
		for _, dec := range e.Decs {
			xml.DecChildren(dec, k.exp)
			if val, ok := dec.(*xml.Val); ok {
				if holder := k.holder(val.Rhs); holder != 0 && holder != previous {
					k.Origin, previous = val.Origin, holder
					k.Prim(k.TypeOf(holder), prim.Opaque, holder)
				} else {
					previous = holder
				}
			}
			k.Code = append(k.Code, dec)
		}
		return e.Result
	})
}

// holder gives the operand that must be whole at a step, or zero.
func (k *keeper) holder(rhs xml.Rhs) xml.VarID {
	var object xml.VarID
	var parts []xml.TypeID // that the step stores or passes over
	switch rhs := rhs.(type) {
	case *xml.Select:
		object, parts = rhs.Record, slices.Delete(slices.Clone(k.Types.Get(k.TypeOf(rhs.Record)).Args), rhs.Index, rhs.Index+1)
	case *xml.GetField:
		object, parts = rhs.Object, slices.Delete(fieldTypes(k.ConsOf(k.TypeOf(rhs.Object))[rhs.Con]), rhs.Index, rhs.Index+1)
	case *xml.SetField:
		object, parts = rhs.Object, fieldTypes(k.ConsOf(k.TypeOf(rhs.Object))[rhs.Con])
	case *xml.Prim:
		if rhs.Op == prim.ArraySet || rhs.Op == prim.Touch {
			object, parts = rhs.Args[0], []xml.TypeID{k.TypeOf(rhs.Args[0])}
		}
	}
	if slices.ContainsFunc(parts, func(t xml.TypeID) bool { return k.holds[t] }) {
		return object
	}
	return 0
}
