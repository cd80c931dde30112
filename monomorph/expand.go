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
	requests    []request // one for each of the functions
	indices     map[request]int
	defining    bool // one of the functions, not the program's own code, is being written
}

// request asks for the function that does a primitive.
type request struct {
	op     prim.Op
	arrow  xml.TypeID
	spread bool // its parameter is a tuple of the operands, not the only one
}

// expandPrimitives replaces each type-directed primitive by a few steps or by a call, and puts the
// functions so called, one for each primitive and type, in front of the program. It runs once
// everything is copied, for only then are all the exceptions and all the constructors in use known.
func expandPrimitives(p *xml.Program, types *instantiator) {
	x := &expander{
		Builder:     xml.Builder{Program: p},
		types:       types,
		definitions: make([]xml.Rhs, len(p.Vars)),
		enums:       make([]bool, len(p.Tycons)),
		indices:     map[request]int{},
	}
	for id := range p.Tycons {
		x.enums[id] = p.Tycons[id].IsEnum()
	}
	top := xml.Exp{Decs: p.Decs}
	x.exp(&top)

	x.defining = true
	for i := 0; i < len(x.requests); i++ { // a definition may add requests
		lambda := x.define(x.requests[i], x.Vars[x.functions.Vars[i]].Name)
		x.functions.Lambdas = append(x.functions.Lambdas, lambda)
	}
	p.Decs = append(x.functions.split(), top.Decs...)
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
	if !ok || ruleFor(call.Op) == nil {
		return nil
	}
	x.Origin = val.Origin
	steps := x.Block(func() xml.VarID { return x.apply(call.Op, x.TypeOf(val.Var), call.Args...) })
	steps.Tail().Var = val.Var
	return steps.Decs
}

// apply emits a type-directed primitive, whose last step gives the result.
func (x *expander) apply(op prim.Op, result xml.TypeID, args ...xml.VarID) xml.VarID {
	if v := ruleFor(op).inline(x, args); v != 0 {
		return v
	}
	arg := args[0]
	if len(args) > 1 {
		arg = x.Tuple(args...)
	}
	wanted := request{op, x.Types.Arrow(x.TypeOf(arg), result), len(args) > 1}
	index, known := x.indices[wanted]
	if !known {
		index = len(x.requests)
		x.indices[wanted], x.requests = index, append(x.requests, wanted)
		directing := x.TypeOf(args[0])
		if op == prim.Unmarshal {
			directing = result
		}
		name := op.String() + "[" + x.TypeString(directing) + "]"
		x.functions.Vars = append(x.functions.Vars, x.NewVar(name, wanted.arrow))
	}
	if x.defining {
		x.functions.use(index)
	}
	return x.Call(x.functions.Vars[index], arg)
}

func (x *expander) define(wanted request, name string) *xml.Lambda {
	x.Origin = x.generated(name)
	arrow := x.Types.Get(wanted.arrow).Args
	lambda := &xml.Lambda{Param: x.NewVar("", arrow[0]), Origin: x.Origin}
	lambda.Body = x.Block(func() xml.VarID {
		args := []xml.VarID{lambda.Param}
		if wanted.spread {
			args = x.SelectAll(lambda.Param)
		}
		return ruleFor(wanted.op).define(x, args, arrow[1])
	})
	return lambda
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
