package unused

import (
	"basalt/internal/prim"
	"basalt/ssa/flow"
	"basalt/ssa/ir"
)

// need is an edge from a place: once that and also, if any, are useful, so is then.
type need struct{ also, then flow.Place }

// uses says which places hold values that can affect the program.
type uses struct {
	p       *ir.Program
	g       *flow.Graph
	pins    []flow.Pin
	useful  []bool // by place
	written []bool // by place, whether a Set names the field
	needs   *flow.Lists[need]
	work    []flow.Place
}

func findUses(p *ir.Program, g *flow.Graph) *uses {
	u := &uses{
		p: p, g: g, pins: flow.Pins(p),
		useful: make([]bool, g.Len()), written: make([]bool, g.Len()), needs: flow.NewLists[need](g.Len()),
	}
	u.mark(flow.Raised)
	inspected := reachedTypes(p, u.pins, flow.Inspected, func(*ir.Variant) bool { return true })
	// Equal immutable objects may be merged, so those that are compared keep what tells them apart.
	isImmutable := func(variant *ir.Variant) bool { return !variant.HasMutableField() }
	compared := reachedTypes(p, u.pins, flow.Compared, isImmutable)
	for t := ir.FirstObjectType; int(t) < len(p.Types); t++ {
		whole := u.pins[t]&flow.Raw != 0 || inspected[t] || p.Types[t].Kind == ir.WeakKind
		for v, variant := range p.Types[t].Variants {
			if whole || compared[t] && p.Types[t].Kind == ir.DataKind && isImmutable(&variant) {
				for i := range variant.Fields {
					u.mark(g.Field(t, int32(v), i))
				}
			}
		}
	}
	u.markHolders()
	for id, f := range p.Funcs {
		for b := range f.Blocks {
			block := &f.Blocks[b]
			for i := range block.Stmts {
				u.stmt(ir.FuncID(id), &block.Stmts[i])
			}
			if g.WalkExit(u, ir.FuncID(id), &block.Exit); block.Exit.Kind == ir.Switch {
				u.mark(g.Var(ir.FuncID(id), block.Exit.Args[0]))
			}
		}
	}
	for len(u.work) > 0 {
		for next := range u.needs.At(flow.Pop(&u.work)) {
			if next.also == 0 || u.useful[next.also] {
				u.mark(next.then)
			}
		}
	}
	return u
}

// reachedTypes gives the types that have a pin, and all that they lead to through the chosen variants.
func reachedTypes(p *ir.Program, pins []flow.Pin, from flow.Pin, through func(*ir.Variant) bool) []bool {
	reached := make([]bool, len(p.Types))
	var work []ir.TypeID
	reach := func(t ir.TypeID) {
		if !reached[t] {
			reached[t], work = true, append(work, t)
		}
	}
	for t, pin := range pins {
		if pin&from != 0 {
			reach(ir.TypeID(t))
		}
	}
	for len(work) > 0 {
		for _, variant := range p.Types[flow.Pop(&work)].Variants {
			if through(&variant) {
				for _, field := range variant.Fields {
					reach(field.Type)
				}
			}
		}
	}
	return reached
}

// markHolders marks the fields and globals that can lead to the target of a weak pointer. Though nothing reads
// them, they keep it alive.
func (u *uses) markHolders() {
	p := u.p
	leads := make([]bool, len(p.Types))
	var work []ir.TypeID
	reach := func(t ir.TypeID) {
		if !leads[t] && !t.IsScalar() {
			leads[t], work = true, append(work, t)
		}
	}
	for t := range p.Types {
		if p.Types[t].Kind == ir.WeakKind {
			reach(p.Fields(ir.TypeID(t), 0)[0].Type)
		}
	}
	if len(work) == 0 {
		return
	}
	type holder struct {
		owner ir.TypeID
		field flow.Place
	}
	holders := make([][]holder, len(p.Types))
	for t := ir.FirstObjectType; int(t) < len(p.Types); t++ {
		for v, variant := range p.Types[t].Variants {
			for i, field := range variant.Fields {
				if p.Types[t].Kind != ir.WeakKind {
					holders[field.Type] = append(holders[field.Type], holder{t, u.g.Field(t, int32(v), i)})
				}
			}
		}
	}
	for len(work) > 0 {
		for _, h := range holders[flow.Pop(&work)] {
			u.mark(h.field)
			reach(h.owner)
		}
	}
	for i, global := range p.Globals {
		if leads[global.Type] {
			u.mark(u.g.Global(i))
		}
	}
}

func (u *uses) mark(at flow.Place) {
	if !u.useful[at] {
		u.useful[at], u.work = true, append(u.work, at)
	}
}

func (u *uses) Move(from, to flow.Place) { u.needs.Add(to, need{then: from}) }

func (u *uses) Load(_, field, to flow.Place) { u.Move(field, to) }

func (u *uses) Store(from, object, field flow.Place) {
	u.needs.Add(object, need{field, from})
	u.needs.Add(field, need{object, from})
}

func (u *uses) Tie(a, b flow.Place) {
	u.Move(a, b)
	u.Move(b, a)
}

func (u *uses) stmt(f ir.FuncID, s *ir.Stmt) {
	u.g.WalkStmt(u, f, s)
	if s.Op == prim.Set {
		u.written[u.g.Accessed(f, s)] = true
	}
	if s.Op == prim.New {
		return // each operand is needed only if its field is
	}
	first, count := u.purposes(f, s)
	for _, arg := range s.Args {
		for at := first; at < first+count; at++ {
			u.Move(u.g.Var(f, arg), at)
		}
	}
}

// purposes gives the run of places that a statement serves: it stays if any of them is useful.
func (u *uses) purposes(id ir.FuncID, s *ir.Stmt) (first, count flow.Place) {
	f := u.p.Funcs[id]
	switch {
	case s.Op == prim.Set, s.Op == prim.ArraySet:
		return u.g.Accessed(id, s), 1
	case s.Op == prim.GlobalSet:
		return u.g.Global(int(s.Index)), 1
	case s.Op == prim.ArrayCopy:
		t := f.TypeOf(s.Args[0])
		return u.g.Field(t, 0, 0), flow.Place(len(u.p.Fields(t, 0)))
	case s.Op.Has(prim.Writes) && u.p.Effects(f, s)&prim.Writes != 0:
		return flow.Raised, 1 // which is always useful
	}
	return u.g.Var(id, s.Result), 1
}
