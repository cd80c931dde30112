package monomorph

import (
	"encoding/binary"
	"fmt"
	"slices"

	"basalt/defunctorize/xml"
)

// instantiator maps source types to target types, under the present values of the type variables.
// Each datatype gets one copy for each list of arguments. The copy's constructors get their fields
// only when the program needs them: otherwise `datatype 'a t = L of 'a | N of ('a * 'a) t` would
// have no end of copies.
type instantiator struct {
	source, target *xml.Program
	tyvars         []xml.TypeID // by TyvarID; zero if free
	// free is what a free type variable stands for. A coercion can put a value there, so it is any if there is such a type.
	free xml.TypeID
	// epoch names the present values of the type variables; epochs counts those there have been.
	epoch, epochs int32
	known         []knownType // by source type
	datatypes     map[datatypeKey]xml.TypeID
	copies        []datatypeCopy // by target tycon
	builtins      map[builtinKey]xml.TyconID
	identity      xml.TypeID          // of generative exceptions; zero until needed
	faults        [faultCount]int     // constructors of exn
	vague         map[xml.TypeID]bool // marshalled types with an any inside, whose form only retype settles
	refuse        func(excess string) // does not return
}

type knownType struct {
	target xml.TypeID
	epoch  int32
}

type datatypeKey struct {
	tycon xml.TyconID
	args  string
}

type datatypeCopy struct {
	of       xml.TyconID
	args     []xml.TypeID
	complete bool // every constructor has its fields
}

type builtinKey struct {
	kind xml.TyconKind
	bits int
}

func newInstantiator(source *xml.Program) *instantiator {
	in := &instantiator{
		source:    source,
		target:    xml.NewProgram(source.Origins),
		known:     make([]knownType, source.Types.Len()),
		datatypes: map[datatypeKey]xml.TypeID{},
		copies:    make([]datatypeCopy, 1),
		vague:     map[xml.TypeID]bool{},
		builtins:  map[builtinKey]xml.TyconID{},
	}
	in.target.Bool = in.target.Types.Get(in.datatype(source.Bool, nil)).Tycon
	in.target.Exn = in.newTycon(xml.Tycon{Name: "exn", Kind: xml.Data}, datatypeCopy{complete: true})
	in.free = in.target.Types.Tuple()
	if i := slices.IndexFunc(source.Tycons, func(t xml.Tycon) bool { return t.Kind == xml.Any }); i >= 0 {
		in.free = in.builtin(source.Tycons[i].Name, xml.Any, 0)
	}
	return in
}

func idsKey[ID xml.TypeID | xml.TyvarID](ids []ID) string {
	key := make([]byte, 0, 32)
	for _, id := range ids {
		key = binary.AppendUvarint(key, uint64(id))
	}
	return string(key)
}

func (in *instantiator) newTycon(tycon xml.Tycon, copied datatypeCopy) xml.TyconID {
	in.copies = append(in.copies, copied)
	return in.target.NewTycon(tycon)
}

// with runs work while tyvars stand for args.
func (in *instantiator) with(tyvars []xml.TyvarID, args []xml.TypeID, work func()) {
	if len(tyvars) == 0 {
		work()
		return
	}
	outer, outerEpoch := make([]xml.TypeID, len(tyvars)), in.epoch
	for i, tyvar := range tyvars {
		if missing := int(tyvar) + 1 - len(in.tyvars); missing > 0 {
			in.tyvars = append(in.tyvars, make([]xml.TypeID, missing)...)
		}
		outer[i], in.tyvars[tyvar] = in.tyvars[tyvar], args[i]
	}
	in.epochs++
	in.epoch = in.epochs
	work()
	for i, tyvar := range tyvars {
		in.tyvars[tyvar] = outer[i]
	}
	in.epoch = outerEpoch
}

// of gives the target type of a source type.
func (in *instantiator) of(t xml.TypeID) xml.TypeID {
	if known := in.known[t]; known.target != 0 && (known.epoch == in.epoch || in.source.Types.IsGround(t)) {
		return known.target
	}
	in.known[t] = knownType{in.translate(in.source.Types.Get(t)), in.epoch}
	if excess := in.target.Types.Excess(in.known[t].target); excess != "" {
		in.refuse(excess)
	}
	return in.known[t].target
}

func (in *instantiator) all(types []xml.TypeID) []xml.TypeID {
	targets := make([]xml.TypeID, len(types))
	for i, t := range types {
		targets[i] = in.of(t)
	}
	return targets
}

func (in *instantiator) translate(t xml.Type) xml.TypeID {
	if t.Kind == xml.VarType {
		if int(t.Tyvar) < len(in.tyvars) && in.tyvars[t.Tyvar] != 0 {
			return in.tyvars[t.Tyvar]
		}
		return in.free
	}
	t.Args = in.all(t.Args)
	if t.Kind != xml.ConType {
		return in.target.Types.Intern(t)
	}
	switch tycon := in.source.Tycons[t.Tycon]; tycon.Kind {
	case xml.Data:
		return in.datatype(t.Tycon, t.Args)
	case xml.Exn:
		return in.target.ExnType()
	default:
		return in.builtin(tycon.Name, tycon.Kind, tycon.Bits, t.Args...)
	}
}

// builtin gives a type that is no datatype. The target has one Tycon for each kind and width.
func (in *instantiator) builtin(name string, kind xml.TyconKind, bits int, args ...xml.TypeID) xml.TypeID {
	key := builtinKey{kind, bits}
	if in.builtins[key] == 0 {
		in.builtins[key] = in.newTycon(xml.Tycon{Name: name, Kind: kind, Bits: bits}, datatypeCopy{complete: true})
	}
	return in.target.Types.Apply(in.builtins[key], args...)
}

func (in *instantiator) integer(bits int) xml.TypeID {
	return in.builtin(fmt.Sprint("int", bits), xml.Int, bits)
}

func (in *instantiator) word64() xml.TypeID { return in.builtin("word64", xml.Word, 64) }

func (in *instantiator) vector(element xml.TypeID) xml.TypeID {
	return in.builtin("vector", xml.Vector, 0, element)
}

func (in *instantiator) text() xml.TypeID { return in.vector(in.builtin("char8", xml.Char, 8)) }

func (in *instantiator) array(element xml.TypeID) xml.TypeID {
	return in.builtin("array", xml.Array, 0, element)
}

func (in *instantiator) datatype(id xml.TyconID, args []xml.TypeID) xml.TypeID {
	key := datatypeKey{id, idsKey(args)}
	if in.datatypes[key] == 0 {
		source := &in.source.Tycons[id]
		tycon := xml.Tycon{Name: in.target.ApplicationString(source.Name, args), Kind: xml.Data, Cons: make([]xml.Con, len(source.Cons))}
		counts := map[bool]int32{}
		for i, con := range source.Cons {
			constant := con.IsConstant()
			if con.Form != xml.Hashed {
				con.Tag = counts[constant]
				counts[constant]++
			}
			con.Fields, con.Applied = nil, !constant
			tycon.Cons[i] = con
		}
		in.datatypes[key] = in.target.Types.Apply(in.newTycon(tycon, datatypeCopy{of: id, args: args}))
	}
	return in.datatypes[key]
}

// declared gives the constructors of a target datatype as the source has them.
func (in *instantiator) declared(id xml.TyconID) []xml.Con {
	if of := in.copies[id].of; of != 0 {
		return in.source.Tycons[of].Cons
	}
	return in.target.Tycons[id].Cons
}

// adoptTycons takes note of the datatypes that another has added to the target.
func (in *instantiator) adoptTycons() {
	for len(in.copies) < len(in.target.Tycons) {
		in.copies = append(in.copies, datatypeCopy{complete: true})
	}
}

func (in *instantiator) fields(source []xml.Field) []xml.Field {
	fields := make([]xml.Field, len(source))
	for i, field := range source {
		fields[i] = xml.Field{Label: field.Label, Type: in.of(field.Type), Mutable: field.Mutable}
	}
	return fields
}

// needFields gives its fields to a constructor of the target datatype t.
func (in *instantiator) needFields(t xml.TypeID, con int) {
	id := in.target.Types.Get(t).Tycon
	cons, copied := in.target.Tycons[id].Cons, in.copies[id]
	if source := &in.source.Tycons[copied.of]; len(cons[con].Fields) != len(source.Cons[con].Fields) {
		in.with(source.Params, copied.args, func() { cons[con].Fields = in.fields(source.Cons[con].Fields) })
	}
}

// needAllFields completes the target type t if it is a datatype, as for a ref that only C reads.
func (in *instantiator) needAllFields(t xml.TypeID) {
	id := in.target.Types.Get(t).Tycon
	if !in.copies[id].complete {
		in.copies[id].complete = true
		for con := range in.target.Tycons[id].Cons {
			in.needFields(t, con)
		}
	}
}
