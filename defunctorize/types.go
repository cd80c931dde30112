package defunctorize

import (
	"fmt"
	"slices"

	"basalt/defunctorize/xml"
	"basalt/elaborate/coreml"
)

// maxSpread is the most fields of a tuple or record that become the fields of its constructor.
const maxSpread = 8

// typeTable holds what is known of types whatever the frame.
type typeTable struct {
	varies     []bool       // by CoreML type: whether its meaning may depend on the frame
	fixed      []xml.TypeID // by CoreML type, for the others
	builtins   map[builtinKey]xml.TyconID
	datatypes  map[xml.TyconID]*datatype
	unfinished []*datatype
}

type builtinKey struct {
	kind xml.TyconKind
	bits int
}

// typeFunction is what a CoreML type constructor stands for: tycon if that is set, else body over params.
type typeFunction struct {
	tycon  xml.TyconID
	params []xml.TyvarID
	body   xml.TypeID
}

// datatype is a copy of a datatype. Its fields are translated later than its name, so that a long
// chain of datatypes needs no deep recursion.
type datatype struct {
	id       xml.TyconID
	source   *coreml.Tycon
	frame    *frame
	finished bool
}

// constructor is what a CoreML constructor stands for.
type constructor struct {
	source   *coreml.Con // a DataCon or an ExnCon
	frame    *frame
	datatype *datatype // nil for an exception
	number   int       // as xml.Construct has it; zero for an exception that is not yet used
	spread   bool      // the fields are those of the one record that the source has
}

func newTypeTable(p *coreml.Program) typeTable {
	varies := make([]bool, p.Types.Len())
	for id := 1; id < len(varies); id++ {
		shape := p.Types.Get(coreml.TypeID(id))
		tycon := &p.Tycons[shape.Tycon]
		varies[id] = tycon.Template != 0 || tycon.Kind == coreml.Parameter || tycon.Kind == coreml.Result ||
			slices.ContainsFunc(shape.Args, func(arg coreml.TypeID) bool { return varies[arg] })
	}
	return typeTable{
		varies:    varies,
		fixed:     make([]xml.TypeID, len(varies)),
		builtins:  map[builtinKey]xml.TyconID{},
		datatypes: map[xml.TyconID]*datatype{},
	}
}

// tyvars keeps the numbers: copies of a template share them, but never nest.
func tyvars(ids []coreml.TyvarID) []xml.TyvarID {
	return mapped(ids, func(id coreml.TyvarID) xml.TyvarID { return xml.TyvarID(id) })
}

func (t *translator) typeOf(id coreml.TypeID) xml.TypeID { return t.typeIn(t.frame, id) }

func (t *translator) typeIn(f *frame, id coreml.TypeID) xml.TypeID {
	if !t.types.varies[id] {
		if t.types.fixed[id] == 0 {
			t.types.fixed[id] = t.bounded(t.translateType(f, id))
		}
		return t.types.fixed[id]
	}
	known := f.types[id]
	if known == 0 {
		known = t.bounded(t.translateType(f, id))
		f.types[id] = known
	}
	return known
}

func (t *translator) translateType(f *frame, id coreml.TypeID) xml.TypeID {
	shape := t.source.Types.Get(id)
	args := mapped(shape.Args, func(arg coreml.TypeID) xml.TypeID { return t.typeIn(f, arg) })
	switch shape.Kind {
	case coreml.VarType:
		return t.Types.Var(xml.TyvarID(shape.Tyvar))
	case coreml.RecordType:
		return t.Types.Intern(xml.Type{Kind: xml.RecordType, Labels: shape.Labels, Args: args})
	case coreml.ArrowType:
		return t.Types.Arrow(args[0], args[1])
	}
	function := t.tycon(f, shape.Tycon)
	if function.tycon != 0 {
		return t.Types.Apply(function.tycon, args...)
	}
	return t.Types.Substitute(function.body, function.params, args)
}

// tycon gives the meaning of a type constructor in f, and makes it at the first use.
func (t *translator) tycon(f *frame, id coreml.TyconID) typeFunction {
	function, found := find(f, id, func(f *frame) map[coreml.TyconID]typeFunction { return f.tycons })
	if found {
		return function
	}
	source := &t.source.Tycons[id]
	f = f.owner(source.Template)
	switch source.Kind {
	case coreml.Parameter, coreml.Result:
		if f.promised[id] == nil {
			panic(fmt.Sprintf("type %s is not in scope", source.Name))
		}
		function = f.promised[id]()
	case coreml.Alias:
		function = typeFunction{params: tyvars(source.Params), body: t.typeIn(f, source.Definition)}
	case coreml.Data:
		function.tycon = t.NewTycon(xml.Tycon{Name: f.rename(source.Name), Kind: xml.Data, Params: tyvars(source.Params)})
		t.types.datatypes[function.tycon] = &datatype{id: function.tycon, source: source, frame: f}
		t.types.unfinished = append(t.types.unfinished, t.types.datatypes[function.tycon])
	default:
		function.tycon = t.builtin(source.Name, xml.TyconKind(source.Kind), source.Bits)
	}
	f.tycons[id] = function
	return function
}

func (t *translator) builtin(name string, kind xml.TyconKind, bits int) xml.TyconID {
	key := builtinKey{kind, bits}
	if t.types.builtins[key] == 0 {
		t.types.builtins[key] = t.NewTycon(xml.Tycon{Name: name, Kind: kind, Bits: bits})
	}
	return t.types.builtins[key]
}

// indexType is the type of lengths and indices, and of the bits of an IntInf.
func (t *translator) indexType() xml.TypeID { return t.Types.Apply(t.builtin("int64", xml.Int, 64)) }

func (t *translator) finishDatatypes() {
	for i := 0; i < len(t.types.unfinished); i++ { // finishing one may start others
		t.finish(t.types.unfinished[i])
	}
}

func (t *translator) finish(d *datatype) {
	if d.finished {
		return
	}
	d.finished = true
	params := mapped(tyvars(d.source.Params), t.Types.Var)
	cons := mapped(d.source.Cons, func(id coreml.ConID) xml.Con {
		source := &t.source.Cons[id]
		con := t.translateCon(d.frame, source)
		if !slices.Equal(source.Tyvars, d.source.Params) {
			for i := range con.Fields {
				con.Fields[i].Type = t.Types.Substitute(con.Fields[i].Type, tyvars(source.Tyvars), params)
			}
		}
		return con
	})
	t.Tycons[d.id].Cons = cons
}

func (t *translator) spreads(con *coreml.Con) bool {
	if len(con.Fields) != 1 || con.Fields[0].Mutable || con.Whole {
		return false
	}
	shape := t.source.Types.Get(con.Fields[0].Type)
	return shape.Kind == coreml.RecordType && len(shape.Args) <= maxSpread
}

func (t *translator) translateCon(f *frame, source *coreml.Con) xml.Con {
	con := xml.Con{Name: source.Name, Spread: t.spreads(source), Form: xml.Form(source.Form), Tag: source.Tag}
	if !con.Spread {
		con.Fields = mapped(source.Fields, func(field coreml.Field) xml.Field {
			return xml.Field{Label: field.Label, Type: t.typeIn(f, field.Type), Mutable: field.Mutable}
		})
		return con
	}
	record := t.Types.Get(t.typeIn(f, source.Fields[0].Type))
	con.Fields = mapped(record.Args, func(field xml.TypeID) xml.Field { return xml.Field{Type: field} })
	for i, label := range record.Labels {
		con.Fields[i].Label = label
	}
	return con
}

func (t *translator) declareException(id coreml.ConID) {
	source := &t.source.Cons[id]
	t.frame.cons[id] = &constructor{source: source, frame: t.frame, spread: t.spreads(source)}
}

// lookupCon gives the meaning of a constructor in f. Aliases of one exception give one pointer.
func (t *translator) lookupCon(f *frame, id coreml.ConID) *constructor {
	con, found := find(f, id, func(f *frame) map[coreml.ConID]*constructor { return f.cons })
	if found {
		return con
	}
	source := &t.source.Cons[id]
	if source.Kind != coreml.DataCon {
		panic(fmt.Sprintf("constructor %s is not in scope", source.Name))
	}
	d := t.types.datatypes[t.tycon(f, source.Tycon).tycon]
	con = &constructor{source: source, frame: d.frame, datatype: d, number: source.Index, spread: t.spreads(source)}
	d.frame.cons[id] = con
	return con
}

// con gives a constructor that the code uses, which is then in the XML program with its fields.
func (t *translator) con(id coreml.ConID) *constructor {
	con := t.lookupCon(t.frame, id)
	if con.datatype != nil {
		t.finish(con.datatype)
	} else if con.number == 0 {
		t.Exns = append(t.Exns, t.translateCon(con.frame, con.source))
		con.number = len(t.Exns) - 1
	}
	return con
}
