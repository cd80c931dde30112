package xml

import (
	"fmt"
	"slices"
	"strings"
)

// Tuple gives a tuple type; with no fields, unit.
func (ts *Types) Tuple(fields ...TypeID) TypeID {
	return ts.Intern(Type{Kind: RecordType, Args: fields})
}

// Arrow gives a function type.
func (ts *Types) Arrow(from, to TypeID) TypeID {
	return ts.Intern(Type{Kind: ArrowType, Args: []TypeID{from, to}})
}

// Apply gives a type constructor applied to arguments.
func (ts *Types) Apply(tycon TyconID, args ...TypeID) TypeID {
	return ts.Intern(Type{Kind: ConType, Tycon: tycon, Args: args})
}

// Var gives the type that is a type variable.
func (ts *Types) Var(tyvar TyvarID) TypeID { return ts.Intern(Type{Kind: VarType, Tyvar: tyvar}) }

// IsGround reports whether no type variable occurs in t.
func (ts *Types) IsGround(t TypeID) bool { return ts.ground[t] }

// Substitute gives t with each of tyvars replaced by its argument.
func (ts *Types) Substitute(t TypeID, tyvars []TyvarID, args []TypeID) TypeID {
	if len(tyvars) == 0 {
		return t
	}
	done := map[TypeID]TypeID{} // a type can be exponentially larger as a tree than as a graph
	return ts.substitute(t, tyvars, args, done)
}

func (ts *Types) substitute(t TypeID, tyvars []TyvarID, args []TypeID, done map[TypeID]TypeID) TypeID {
	if ts.ground[t] {
		return t
	}
	shape := ts.all[t]
	if shape.Kind == VarType {
		if i := slices.Index(tyvars, shape.Tyvar); i >= 0 {
			return args[i]
		}
		return t
	}
	if done[t] == 0 {
		shape.Args = slices.Clone(shape.Args)
		for i, arg := range shape.Args {
			shape.Args[i] = ts.substitute(arg, tyvars, args, done)
		}
		done[t] = ts.Intern(shape)
	}
	return done[t]
}

// TypeOf gives the type of a variable.
func (p *Program) TypeOf(v VarID) TypeID { return p.Vars[v].Type }

// BoolType gives bool.
func (p *Program) BoolType() TypeID { return p.Types.Apply(p.Bool) }

// ExnType gives exn.
func (p *Program) ExnType() TypeID { return p.Types.Apply(p.Exn) }

// TyconOf gives the constructor of t. If t is not a ConType, that is the zero Tycon, which has no Kind.
// The pointer is good until a Tycon is added.
func (p *Program) TyconOf(t TypeID) *Tycon { return &p.Tycons[p.Types.Get(t).Tycon] }

// ConsOf gives the constructors of a datatype or of exn, by the numbers that Construct uses.
func (p *Program) ConsOf(t TypeID) []Con {
	tycon := p.TyconOf(t)
	if tycon.Kind == Exn {
		return p.Exns
	}
	return tycon.Cons
}

// FieldType gives the type of a field in the values of type t that con builds.
func (p *Program) FieldType(t TypeID, con, index int) TypeID {
	return p.Types.Substitute(p.ConsOf(t)[con].Fields[index].Type, p.TyconOf(t).Params, p.Types.Get(t).Args)
}

// IsWord reports whether the values are integers, words or characters of a fixed width.
func (t *Tycon) IsWord() bool { return t.Kind == Int || t.Kind == Word || t.Kind == Char }

// IsSequence reports whether the values are arrays or vectors.
func (t *Tycon) IsSequence() bool { return t.Kind == Array || t.Kind == Vector }

// IsEnum reports whether t is a datatype whose constructors all lack fields.
func (t *Tycon) IsEnum() bool {
	return t.Kind == Data && !slices.ContainsFunc(t.Cons, func(con Con) bool { return len(con.Fields) > 0 })
}

// Bytes gives the size of what holds a scalar: 1, 2, 4 or 8.
func (t *Tycon) Bytes() int {
	bytes := 1
	for 8*bytes < t.Bits {
		bytes *= 2
	}
	return bytes
}

// IsNumber reports whether prim.Compare and its kin see the scalars as numbers, and not as boxed integers or reals.
func (t *Tycon) IsNumber() bool { return t.Kind == Char || t.IsWord() && t.Bits != 32 && t.Bits != 64 }

// IsText reports whether prim.Compare and its kin see the values of t as strings.
func (p *Program) IsText(t TypeID) bool {
	tycon := p.TyconOf(t)
	if tycon.Kind != Vector && (tycon.Kind != Array || tycon.Bits != 8) {
		return false
	}
	element := p.TyconOf(p.Types.Get(t).Args[0])
	return element.Kind == Char && element.Bits == 8
}

// IsConstant reports whether the constructor takes no argument.
func (c *Con) IsConstant() bool { return len(c.Fields) == 0 && !c.Spread && !c.Applied }

// IsMutable reports whether any field can change.
func (c *Con) IsMutable() bool {
	return slices.ContainsFunc(c.Fields, func(field Field) bool { return field.Mutable })
}

// maxTypeText bounds the text of a type, which can be exponential in the size of the program.
const maxTypeText = 240

// Precedences in the syntax of types.
const (
	inArrow = iota
	inTuple
	inApplication
)

// TypeString gives a type in ML's syntax, cut short if it is very long.
func (p *Program) TypeString(t TypeID) string {
	var text strings.Builder
	p.writeType(&text, t, inArrow)
	return text.String()
}

// ApplicationString gives the text of a type constructor called name, applied to args.
func (p *Program) ApplicationString(name string, args []TypeID) string {
	var text strings.Builder
	p.writeApplication(&text, name, args)
	return text.String()
}

func (p *Program) writeApplication(text *strings.Builder, name string, args []TypeID) {
	switch {
	case len(args) == 1:
		p.writeType(text, args[0], inApplication)
		text.WriteString(" ")
	case len(args) > 1:
		p.writeTypes(text, args, nil, "(", ", ", ") ", inArrow)
	}
	if len(name) > maxTypeText {
		name = "..." + name[len(name)-maxTypeText/2:]
	}
	text.WriteString(name)
}

func (p *Program) writeType(text *strings.Builder, t TypeID, context int) {
	if text.Len() > maxTypeText {
		text.WriteString("...")
		return
	}
	shape := p.Types.Get(t)
	infix := func(separator string, level int) {
		if context > level {
			p.writeTypes(text, shape.Args, nil, "(", separator, ")", level+1)
		} else {
			p.writeTypes(text, shape.Args, nil, "", separator, "", level+1)
		}
	}
	switch {
	case shape.Kind == VarType:
		text.WriteString(shape.Tyvar.String())
	case shape.Kind == ConType:
		p.writeApplication(text, p.Tycons[shape.Tycon].Name, shape.Args)
	case shape.Kind == ArrowType && context > inArrow:
		infix(" -> ", inArrow)
	case shape.Kind == ArrowType:
		p.writeType(text, shape.Args[0], inTuple)
		text.WriteString(" -> ")
		p.writeType(text, shape.Args[1], inArrow)
	case shape.Kind != RecordType:
		text.WriteString("<no type>")
	case len(shape.Args) == 0:
		text.WriteString("unit")
	case len(shape.Labels) == 0:
		infix(" * ", inTuple)
	default:
		p.writeTypes(text, shape.Args, shape.Labels, "{", ", ", "}", inArrow)
	}
}

func (p *Program) writeTypes(text *strings.Builder, types []TypeID, labels []string, open, separator, end string, context int) {
	text.WriteString(open)
	for i, t := range types {
		if i > 0 {
			text.WriteString(separator)
		}
		if text.Len() > maxTypeText {
			text.WriteString("...")
			break
		}
		if len(labels) > 0 {
			text.WriteString(labels[i] + ": ")
		}
		p.writeType(text, t, context)
	}
	text.WriteString(end)
}

func (v TyvarID) String() string { return fmt.Sprintf("'a%d", int32(v)) }
