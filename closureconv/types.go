package closureconv

import (
	"strings"

	"basalt/closureconv/cfa"
	"basalt/defunctorize/xml"
	"basalt/ssa/ir"
)

// typeTable gives each class of values its SSA type. A data type gets its id at once and its variants
// at the end, so recursive types and long chains of types need no recursion here.
type typeTable struct {
	source *xml.Program
	flow   *cfa.Analysis
	target *ir.Program

	unit         ir.TypeID
	types        []ir.TypeID // by cfa.Value
	containers   map[container]ir.TypeID
	names        map[xml.TypeID]string
	environments []environment // by cfa.Group
	unfinished   []func()
}

// container is an array, vector or weak pointer, which has one type for each type of element.
type container struct {
	kind    ir.Kind
	element ir.TypeID
}

// environment says how a group of functions is given what it captures.
type environment struct {
	form    environmentForm
	typ     ir.TypeID
	variant int32
}

type environmentForm uint8

const (
	noEnvironment environmentForm = iota
	// closureItself is for a group with one member in one set: that variant has the captured variables.
	closureItself
	// onlyCaptured is the one captured variable, as it is.
	onlyCaptured
	// sharedRecord is a record of the captured variables. As with onlyCaptured, each closure holds it.
	sharedRecord
)

func newTypeTable(flow *cfa.Analysis) *typeTable {
	p := flow.Program
	t := &typeTable{
		source: p, flow: flow,
		target:       &ir.Program{Types: ir.BaseTypes(), Statics: make([]ir.Static, 1), Origins: p.Origins, TracesRaises: p.TracesRaises, Limits: p.Limits},
		types:        make([]ir.TypeID, flow.ValueCount()),
		containers:   map[container]ir.TypeID{},
		names:        map[xml.TypeID]string{},
		environments: make([]environment, len(flow.Groups)),
	}
	t.unit = t.newData("unit", func() []ir.Variant { return make([]ir.Variant, 1) })
	t.target.Exn = t.typeOf(flow.Part(flow.ValueOf(p.Uncaught), cfa.ArgumentPart))
	for _, group := range flow.Groups {
		t.environments[group.Index] = t.chooseEnvironment(group)
	}
	return t
}

func (t *typeTable) chooseEnvironment(group *cfa.Group) environment {
	switch {
	case len(group.Captured) == 0:
		return environment{}
	case len(group.Escapes) == 1:
		return environment{closureItself, t.typeOf(group.Escapes[0].Set.Value), group.Escapes[0].Variant}
	case len(group.Captured) == 1:
		return environment{form: onlyCaptured, typ: t.storedType(t.flow.Var(group.Captured[0]))}
	}
	name := t.flow.Name(t.flow.Var(group.Var).Func) + ".env"
	return environment{form: sharedRecord, typ: t.newData(name, func() []ir.Variant {
		return []ir.Variant{{Fields: t.capturedFields(group)}}
	})}
}

func (t *typeTable) capturedFields(group *cfa.Group) []ir.Field {
	fields := make([]ir.Field, len(group.Captured))
	for i, v := range group.Captured {
		fields[i].Type = t.storedType(t.flow.Var(v))
	}
	return fields
}

// storedType gives the type of a variable, or of its environment if it is a known function.
func (t *typeTable) storedType(v *cfa.Variable) ir.TypeID {
	if v.Func != nil {
		return t.environments[v.Func.Group.Index].typ
	}
	return t.typeOf(t.flow.ValueOf(v.ID))
}

func (t *typeTable) typeOf(v cfa.Value) ir.TypeID {
	if t.types[v] == 0 {
		t.types[v] = t.translate(v)
	}
	return t.types[v]
}

func (t *typeTable) translate(v cfa.Value) ir.TypeID {
	source := t.flow.TypeOf(v)
	shape, tycon := t.source.Types.Get(source), t.source.TyconOf(source)
	switch {
	case shape.Kind == xml.ArrowType:
		return t.newData(t.nameOf(source), func() []ir.Variant { return t.closureVariants(t.flow.SetOf(v)) })
	case shape.Kind == xml.RecordType && len(shape.Args) == 0:
		return t.unit
	case shape.Kind == xml.RecordType:
		return t.newData(t.nameOf(source), func() []ir.Variant {
			fields := make([]ir.Field, len(shape.Args))
			for i := range fields {
				fields[i].Type = t.typeOf(t.flow.Part(v, i))
			}
			return []ir.Variant{{Fields: fields}}
		})
	case tycon.IsWord():
		return ir.WordOf(tycon.Bits)
	case tycon.Kind == xml.Real && tycon.Bits == 32:
		return ir.Real32
	case tycon.Kind == xml.Real:
		return ir.Real64
	case tycon.Kind == xml.IntInf:
		return ir.IntInf
	case tycon.IsSequence():
		return t.containerOf(ir.ArrayKind, t.typeOf(t.flow.Part(v, 0)))
	case tycon.Kind == xml.Weak:
		return t.containerOf(ir.WeakKind, t.typeOf(t.flow.Part(v, 0)))
	case tycon.IsEnum() && shape.Tycon != t.source.Exn:
		return enumType(len(tycon.Cons))
	}
	return t.newData(t.nameOf(source), func() []ir.Variant { return t.dataVariants(v, tycon.Cons) })
}

func enumType(constructors int) ir.TypeID {
	if constructors == 2 {
		return ir.Bool
	}
	word := ir.Word8
	for constructors > 1<<word.Bits() {
		word++
	}
	return word
}

func (t *typeTable) dataVariants(v cfa.Value, cons []xml.Con) []ir.Variant {
	variants := make([]ir.Variant, len(cons))
	for i, con := range cons {
		variants[i] = ir.Variant{Name: con.Name, Fields: make([]ir.Field, len(con.Fields))}
		for j, field := range con.Fields {
			variants[i].Fields[j] = ir.Field{Type: t.typeOf(t.flow.Field(v, i, j)), Mutable: field.Mutable}
		}
	}
	return variants
}

func (t *typeTable) closureVariants(set *cfa.Set) []ir.Variant {
	variants := make([]ir.Variant, len(set.Funcs))
	for i, f := range set.Funcs {
		variants[i].Name = t.flow.Name(f)
		switch env := t.environments[f.Group.Index]; env.form {
		case closureItself:
			variants[i].Fields = t.capturedFields(f.Group)
		case onlyCaptured, sharedRecord:
			variants[i].Fields = []ir.Field{{Type: env.typ}}
		}
	}
	return variants
}

func (t *typeTable) containerOf(kind ir.Kind, element ir.TypeID) ir.TypeID {
	key := container{kind, element}
	if t.containers[key] == 0 {
		name, suffix := t.target.Types[element].Name, ".array"
		if kind == ir.WeakKind {
			suffix = ".weak"
		}
		if strings.Contains(name, " ") && name[0] != '{' {
			name = "(" + name + ")"
		}
		variants := []ir.Variant{{Fields: []ir.Field{{Type: element}}}}
		t.containers[key] = t.add(ir.Type{Kind: kind, Name: shorten(name + suffix), Variants: variants})
	}
	return t.containers[key]
}

func (t *typeTable) add(typ ir.Type) ir.TypeID {
	t.target.Types = append(t.target.Types, typ)
	return ir.TypeID(len(t.target.Types) - 1)
}

func (t *typeTable) newData(name string, variants func() []ir.Variant) ir.TypeID {
	id := t.add(ir.Type{Kind: ir.DataKind, Name: name})
	t.unfinished = append(t.unfinished, func() {
		made := variants() // which may move Types
		t.target.Types[id].Variants = made
	})
	return id
}

func (t *typeTable) finishTypes() {
	for i := 0; i < len(t.unfinished); i++ { // the list grows
		t.unfinished[i]()
	}
}

func (t *typeTable) nameOf(source xml.TypeID) string {
	if t.names[source] == "" {
		t.names[source] = shorten(t.source.TypeString(source))
	}
	return t.names[source]
}

// maxNameLength bounds a type's name, which is printed at every variable.
const maxNameLength = 48

// shorten cuts the middle out of a long name, since the constructor that matters most is at the end.
func shorten(name string) string {
	if len(name) <= maxNameLength {
		return name
	}
	return strings.ToValidUTF8(name[:maxNameLength/2]+".."+name[len(name)-maxNameLength/2+2:], "")
}
