package monomorph

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/origin"
	"basalt/internal/prim"
	"basalt/internal/source"
)

// A rule expands a type-directed primitive, by the type of its first operand or its result. It calls
// expander.apply for the parts of a value. To add such a primitive, write a rule and name it in ruleFor.
// Those that see values as numbers and blocks are in bySight instead.
type rule interface {
	// inline emits the primitive in place and gives its result, or emits nothing and gives zero.
	inline(x *expander, args []xml.VarID) xml.VarID
	// define emits the body of a function that does the primitive at the types of args.
	define(x *expander, args []xml.VarID, result xml.TypeID) xml.VarID
}

func ruleFor(op prim.Op) rule {
	switch op {
	case prim.Equal:
		return equalRule{}
	case prim.Identical:
		return identicalRule{}
	case prim.Hash:
		return hashRule{}
	case prim.ExnName:
		return exnNameRule{}
	case prim.Show:
		return showRule{}
	case prim.TypeName:
		return typeNameRule{}
	case prim.Marshal:
		return marshalRule{}
	case prim.Unmarshal:
		return unmarshalRule{}
	}
	return nil
}

type expander struct {
	xml.Builder
	types       *instantiator
	definitions []xml.Rhs // by variable, for the code that was there before
	enums       []bool    // by TyconID, likewise
	functions   group
	bodies      []func(param xml.VarID) xml.VarID // one for each of the functions
	indices     map[request]int
	plain       map[xml.TypeID]bool // for isPlain
	early       bool
	defining    bool // one of the functions, not the program's own code, is being written
}

// request names a generated function.
type request struct {
	name  string
	arrow xml.TypeID
}

// expandPrimitives replaces each type-directed primitive by a few steps or by a call, and puts the
// functions so called, one for each primitive and type, in front of the program. It runs once
// everything is copied, for only then are all the exceptions and all the constructors in use known.
// If early is set, retype comes next, and it expands only those that go by the types of the source.
func expandPrimitives(p *xml.Program, types *instantiator, early bool) {
	x := &expander{
		Builder:     xml.Builder{Program: p},
		types:       types,
		early:       early,
		definitions: make([]xml.Rhs, len(p.Vars)),
		enums:       make([]bool, len(p.Tycons)),
		indices:     map[request]int{},
		plain:       map[xml.TypeID]bool{},
	}
	for id := range p.Tycons {
		x.enums[id] = p.Tycons[id].IsEnum()
	}
	top := xml.Exp{Decs: p.Decs}
	x.exp(&top)

	x.defining = true
	for i := 0; i < len(x.bodies); i++ { // a definition may ask for more
		function := x.Vars[x.functions.Vars[i]]
		x.Origin = x.generated(function.Name)
		lambda := x.lambda(x.Types.Get(function.Type).Args[0], x.bodies[i])
		x.functions.Lambdas = append(x.functions.Lambdas, lambda)
	}
	p.Decs = append(x.functions.split(), top.Decs...)
}

// waits reports whether a primitive is left until after retype.
func (x *expander) waits(op prim.Op, result xml.TypeID, args []xml.VarID) bool {
	switch op {
	case prim.TypeName, prim.ExnParts:
		return false
	case prim.Marshal, prim.Unmarshal:
		return x.early && x.types.vague[x.directing(op, result, args)]
	case prim.FieldOf:
		return x.early && x.TyconOf(x.TypeOf(args[0])).Kind == xml.Any
	}
	return x.early
}

func (x *expander) exp(e *xml.Exp) {
	var expanded []xml.Dec // nil until something changes
	for i, dec := range e.Decs {
		xml.DecChildren(dec, x.exp)
		if steps := x.expand(dec); steps != nil {
			if expanded == nil {
				expanded = slices.Clip(e.Decs[:i])
			}
			expanded = append(expanded, steps...)
		} else if expanded != nil {
			expanded = append(expanded, dec)
		}
	}
	if expanded != nil {
		e.Decs = expanded
	}
}

// expand gives the steps that replace dec, or nil if it stays.
func (x *expander) expand(dec xml.Dec) []xml.Dec {
	val, ok := dec.(*xml.Val)
	if !ok {
		return nil
	}
	x.definitions[val.Var] = val.Rhs
	call, ok := val.Rhs.(*xml.Prim)
	if !ok || !call.Op.IsTypeDirected() || x.waits(call.Op, x.TypeOf(val.Var), call.Args) {
		return nil
	}
	x.Origin = val.Origin
	steps := x.Block(func() xml.VarID { return x.apply(call.Op, x.TypeOf(val.Var), call.Args...) })
	if steps.Tail() == nil {
		return append(steps.Decs, &xml.Val{Var: val.Var, Rhs: &xml.Instance{Var: steps.Result}, Origin: val.Origin})
	}
	steps.Tail().Var = val.Var
	return steps.Decs
}

// apply emits a type-directed primitive.
func (x *expander) apply(op prim.Op, result xml.TypeID, args ...xml.VarID) xml.VarID {
	if x.waits(op, result, args) {
		return x.Prim(result, op, args...)
	}
	rule := ruleFor(op)
	if rule == nil {
		return x.bySight(op, result, args)
	}
	if v := rule.inline(x, args); v != 0 {
		return v
	}
	directing := x.directing(op, result, args)
	return x.helper(op.String(), directing, result, args, func(args []xml.VarID) xml.VarID {
		if op == prim.Marshal || op == prim.Unmarshal {
			if obstacle := x.types.completeAll(directing); obstacle != "" { // it was within an any
				return x.raise(result, unsupported, "a value cannot be marshalled: "+obstacle)
			}
		}
		return rule.define(x, args, result)
	})
}

// directing gives the type by which a primitive is expanded.
func (x *expander) directing(op prim.Op, result xml.TypeID, args []xml.VarID) xml.TypeID {
	if op == prim.Unmarshal {
		return result
	}
	return x.TypeOf(args[0])
}

// helper emits a call of the function that has this name and type. The first call gives its body.
func (x *expander) helper(name string, directing, result xml.TypeID, args []xml.VarID, body func([]xml.VarID) xml.VarID) xml.VarID {
	arg, define := args[0], func(param xml.VarID) xml.VarID { return body([]xml.VarID{param}) }
	if len(args) > 1 {
		arg, define = x.Tuple(args...), func(param xml.VarID) xml.VarID { return body(x.SelectAll(param)) }
	}
	wanted := request{name, x.Types.Arrow(x.TypeOf(arg), result)}
	index, known := x.indices[wanted]
	if !known {
		index = len(x.bodies)
		x.indices[wanted], x.bodies = index, append(x.bodies, define)
		x.functions.Vars = append(x.functions.Vars, x.NewVar(name+"["+x.TypeString(directing)+"]", wanted.arrow))
	}
	if x.defining {
		x.functions.use(index)
	}
	return x.Call(x.functions.Vars[index], arg)
}

func (x *expander) generated(function string) origin.ID {
	return x.Origins.Add(source.Span{}, function)
}

// definition gives the step that binds v, if the program had one.
func (x *expander) definition(v xml.VarID) xml.Rhs {
	if int(v) < len(x.definitions) {
		return x.definitions[v]
	}
	return nil
}

func (x *expander) isEnum(t xml.TypeID) bool {
	id := x.Types.Get(t).Tycon
	return int(id) < len(x.enums) && x.enums[id]
}
