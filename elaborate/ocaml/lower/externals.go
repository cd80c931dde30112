package lower

import (
	"fmt"
	"strings"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/types"
	"basalt/internal/prim"
	"basalt/internal/source"
)

// external is an operation that is applied in place once it has all its operands.
type external struct {
	name  string
	arity int
	apply operation
}

// operation gives a result of about the type t. It uses each operand once at most.
type operation func(s *site, operands []coreml.Exp, t coreml.TypeID, at source.Span) coreml.Exp

// declareExternal gives the meaning of an external: a form of the language's own, or else one of OCaml's
// standard primitives. The library has these instead:
//
//	"%prim NAME"        a row of internal/prim
//	"%c [pure] SYMBOL"  a C function
//	"%address SYMBOL"   the address of a C variable
//	"%sml PATH"         a value of the Standard ML library
//	"%refuse NAME"      a member of Obj that cannot be supplied
//	"%keep_holders"     does nothing, but a program that uses it has coreml.Program.KeepsHolders
func (s *site) declareExternal(declared *env.Value) *value {
	e := &external{name: declared.Primitive[0]}
	for t := types.Resolve(declared.Scheme.Body); t.Kind == types.Arrow; t = types.Resolve(t.Args[1]) {
		e.arity++
	}
	arity, form := ownForm(e.name)
	switch {
	case isLocation(e.name):
		e.arity, e.apply = min(e.arity, 1), location(e.name)
	case form != nil:
		e.arity, e.apply = arity, form
	case s.inLibrary():
		e.ofLibrary(declared.Span)
	default:
		return s.alias(declared, func() *value { return s.standardExternal(declared, e) })
	}
	return s.alias(declared, func() *value { return &value{external: e} })
}

func (e *external) ofLibrary(at source.Span) {
	switch words := strings.Fields(e.name); {
	case len(words) == 2 && words[0] == "%prim":
		op, ok := prim.Named(words[1])
		if !ok || op >= prim.New {
			fail(at, "there is no primitive %q", words[1])
		}
		e.arity, e.apply = max(len(op.Info().Params), 1), primitiveOperation(op)
	case len(words) >= 2 && words[0] == "%c":
		e.apply = foreignCall(&prim.Foreign{Symbol: words[len(words)-1], Pure: words[1] == "pure"})
	case len(words) == 2 && words[0] == "%address":
		e.apply = func(_ *site, _ []coreml.Exp, t coreml.TypeID, _ source.Span) coreml.Exp {
			return &coreml.Prim{Typed: ofType(t), Op: prim.Address, Foreign: &prim.Foreign{Symbol: words[1]}}
		}
	case len(words) == 2 && words[0] == "%sml":
		e.arity, e.apply = 0, func(s *site, _ []coreml.Exp, t coreml.TypeID, _ source.Span) coreml.Exp {
			return s.hostValue(words[1], t, at)
		}
	case len(words) == 2 && words[0] == "%refuse":
		e.apply = refusal(words[1] + " is not supported: values are not laid out as OCaml's are")
	case e.name == "%keep_holders":
		e.apply = func(s *site, _ []coreml.Exp, _ coreml.TypeID, _ source.Span) coreml.Exp {
			s.keepsHolders = true
			return s.unitValue()
		}
	default:
		fail(at, "there is no external %q", e.name)
	}
}

// applyExternal applies an external of type t to any number of settled arguments.
func (s *site) applyExternal(e *external, t coreml.TypeID, args []coreml.Exp, at source.Span) coreml.Exp {
	if len(args) < e.arity {
		return s.callAll(s.expanded(e, t, nil, at), args, at)
	}
	operands := make([]coreml.Exp, e.arity)
	for i := range operands {
		var param coreml.TypeID
		param, t = s.asArrow(t)
		operands[i] = s.as(args[i], param)
	}
	return s.callAll(s.as(e.apply(s, operands, t, at), t), args[e.arity:], at)
}

// expanded gives the function, of type t, that takes the operands after those given.
func (s *site) expanded(e *external, t coreml.TypeID, given []coreml.Exp, at source.Span) coreml.Exp {
	if len(given) == e.arity {
		return s.as(e.apply(s, given, t, at), t)
	}
	param, result := s.asArrow(t)
	return s.as(s.lambda(param, s.at(at), func(s *site, arg coreml.Exp) coreml.Exp { return s.expanded(e, result, append(given, arg), at) }), t)
}

func primitiveOperation(op prim.Op) operation {
	return func(s *site, operands []coreml.Exp, t coreml.TypeID, at source.Span) coreml.Exp {
		switch op {
		case prim.Coerce:
			return operands[0]
		case prim.WeakNew:
			weak := s.con(s.host.Builtin("weak"), operands[0].TypeOf())
			s.adopt(t, weak)
			t = weak
		case prim.WeakGet, prim.WeakAlive:
			if own := s.types.Get(operands[0].TypeOf()); len(own.Args) == 1 {
				weak := s.con(s.host.Builtin("weak"), own.Args[0])
				s.adopt(operands[0].TypeOf(), weak)
				operands[0] = s.as(operands[0], weak)
			}
		}
		node := primitive(op, t, operands[:len(op.Info().Params)]...)
		node.Origin = s.at(at)
		return node
	}
}

func foreignCall(target *prim.Foreign) operation {
	return func(s *site, operands []coreml.Exp, t coreml.TypeID, at source.Span) coreml.Exp {
		s.catchesSignals = s.catchesSignals || target.Symbol == catchSignal
		node := &coreml.Prim{Typed: ofType(t), Op: prim.CCall, Foreign: target, Origin: s.at(at)}
		for _, operand := range operands {
			if operand.TypeOf() != s.unitType {
				node.Args = append(node.Args, operand)
			}
		}
		return node
	}
}

// ownForm gives an external that the language itself defines, or nil.
func ownForm(name string) (arity int, form operation) {
	switch name {
	case "%identity", "%opaque", "%ignore", "%boolnot", "%raise", "%reraise", "%raise_notrace", "%makemutable", "%field0", "%field1", "%incr", "%decr":
		arity = 1
	case "%sequand", "%sequor", "%apply", "%revapply", "%setfield0":
		arity = 2
	default:
		return 0, nil
	}
	return arity, func(s *site, operands []coreml.Exp, t coreml.TypeID, at source.Span) coreml.Exp {
		x, y := operands[0], operands[arity-1]
		switch name {
		case "%identity", "%opaque":
			return x
		case "%ignore":
			return s.unitValue()
		case "%boolnot":
			return choice(x, s.boolean(false), s.boolean(true), 0)
		case "%sequand":
			return choice(x, y, s.boolean(false), 0)
		case "%sequor":
			return choice(x, s.boolean(true), y, 0)
		case "%apply":
			return s.call(x, y, s.at(at))
		case "%revapply":
			return s.call(y, x, s.at(at))
		case "%raise", "%reraise", "%raise_notrace":
			return &coreml.Raise{Typed: ofType(t), Exn: s.as(x, s.exn), Origin: s.at(at)}
		case "%makemutable":
			return s.construct(s.soleConstructor(t, name, at), s.at(at), x)
		}
		return s.fieldForm(name, x, y, t, at)
	}
}

func (s *site) fieldForm(name string, object, operand coreml.Exp, t coreml.TypeID, at source.Span) coreml.Exp {
	if name == "%field0" || name == "%field1" {
		index, shape := int(name[len(name)-1]-'0'), s.types.Get(object.TypeOf())
		switch d := s.datatypes[shape.Tycon]; {
		case shape.Kind == coreml.RecordType && index < len(shape.Args):
			return s.selection(object, index)
		case d != nil && d.decl.Kind == env.Record && index < len(d.decl.Fields):
			return s.getField(s.instanceAt(d.constructors()[0], object.TypeOf()), object, index)
		}
		return primitive(prim.FieldOf, t, object, s.integer(s.int, int64(index)))
	}
	c := s.soleConstructor(object.TypeOf(), name, at)
	if name != "%setfield0" {
		object = s.atom(object)
		step := map[string]prim.Op{"%incr": prim.Add63, "%decr": prim.Sub63}[name]
		operand = primitive(step, s.int, s.as(s.getField(c, object, 0), s.int), s.integer(s.int, 1))
	}
	return s.setField(c, object, 0, operand)
}

// soleConstructor gives that of a record with one mutable field.
func (s *site) soleConstructor(t coreml.TypeID, name string, at source.Span) constructor {
	d := s.datatypes[s.head(t)]
	if d == nil || len(d.decl.Fields) != 1 || !d.decl.Fields[0].Mutable {
		fail(at, "the external %q is not supported at this type, which is not a reference", name)
	}
	return s.instanceAt(d.constructors()[0], t)
}

func isLocation(name string) bool { return strings.HasPrefix(name, "%loc_") }

// location gives __LOC__ or one of its kin. With an operand, it describes that and pairs the two.
func location(name string) operation {
	return func(s *site, operands []coreml.Exp, _ coreml.TypeID, at source.Span) (where coreml.Exp) {
		file, line, start := position(at)
		end := start + int(at.End-at.Start)
		number := func(n int) coreml.Exp { return s.integer(s.int, int64(n)) }
		switch name {
		case "%loc_FILE":
			where = s.text(file)
		case "%loc_LINE":
			where = number(line)
		case "%loc_MODULE":
			where = s.text(s.from.source.Name)
		case "%loc_FUNCTION":
			where = s.text(s.lexical)
		case "%loc_POS":
			where = s.tuple(s.text(file), number(line), number(start), number(end))
		default:
			where = s.text(fmt.Sprintf("File %q, line %d, characters %d-%d", file, line, start, end))
		}
		if len(operands) == 0 {
			return where
		}
		return s.tuple(where, operands[0])
	}
}
