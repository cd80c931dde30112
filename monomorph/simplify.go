package monomorph

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/origin"
	"basalt/internal/prim"
)

// Propagate replaces aliases by what they stand for, takes the immutable fields of known records and
// constructed values from where they were built, and takes the arm of a Case on a known value.
//
//	val p = (x, y)
//	val a = #2 p      =>      f y
//	f a
func Propagate(p *xml.Program) { simplify(p, inlineNothing) }

// InlineOnce is Propagate that also moves the body of a lambda to its only use, if that is a call.
// It moves nothing to the top level, where variables live for ever and code is compiled as cold.
//
//	val f = fn x => g (x, x)      =>      val h = fn y => g (y, y)
//	val h = fn y => f y
func InlineOnce(p *xml.Program) { simplify(p, inlineOnce) }

// InlineTiny is Propagate that also copies a lambda to its calls, if it has no functions inside and is
// hardly larger than a call. So the program never grows by much, and most often shrinks.
//
//	val less = fn p => prim ltS (#1 p, #2 p)      =>      val less = fn p => prim ltS (#1 p, #2 p)
//	val b = less (x, y)                                   val b = prim ltS (x, y)
func InlineTiny(p *xml.Program) { simplify(p, inlineTiny) }

type inlining uint8

const (
	inlineNothing inlining = iota
	inlineOnce
	inlineTiny
	inlineCoercions // before retype, which would otherwise give one representation to all that such a function is given
)

// fact is what the simplifier knows of a variable.
type fact struct {
	alias      xml.VarID
	uses       int32 // never too few
	definition xml.Rhs
	state      lambdaState
	depth      uint8 // of a waiting lambda: the inlining depth at its declaration
}

type lambdaState uint8

const (
	ordinary lambdaState = iota
	waiting              // used once, so it is not simplified until its call or the end of its scope
	moved                // to its call
	tiny
)

// context says where the simplifier is.
type context struct {
	inFunction bool
	depth      uint8     // of inlined calls
	call       origin.ID // the innermost of them in this function
}

type simplifier struct {
	xml.Builder
	inlining inlining
	facts    []fact // by variable
	copier   *xml.Copier
	context  context
}

func simplify(p *xml.Program, inlining inlining) {
	s := &simplifier{Builder: xml.Builder{Program: p}, inlining: inlining, copier: xml.NewCopier(p)}
	top := xml.Exp{Decs: p.Decs, Result: p.Uncaught}
	s.countUses(&top)
	s.exp(&top)
	p.Decs, p.Uncaught = top.Decs, top.Result
}

func (s *simplifier) countUses(e *xml.Exp) {
	s.facts = append(s.facts, make([]fact, len(s.Vars)-len(s.facts))...)
	xml.WalkUses(e, func(v *xml.VarID) { s.facts[*v].uses++ })
}

func (s *simplifier) resolve(v *xml.VarID) {
	if alias := s.facts[*v].alias; alias != 0 {
		*v = alias
	}
}

// replace gives the uses of v to value, which is resolved.
func (s *simplifier) replace(v, value xml.VarID) {
	s.facts[v].alias = value
	s.facts[value].uses += s.facts[v].uses
	if s.Vars[value].Name == "" {
		s.Vars[value].Name = s.Vars[v].Name
	}
}

// move replaces v by value, whose use there goes away.
func (s *simplifier) move(v, value xml.VarID) {
	s.replace(v, value)
	s.release(value)
}

// release forgets one use of v. A record that so loses its last use releases its fields, among
// which a lambda may be left with just its call.
func (s *simplifier) release(v xml.VarID) {
	s.facts[v].uses--
	if record, ok := s.facts[v].definition.(*xml.Record); ok && s.facts[v].uses == 0 {
		for _, field := range record.Fields {
			s.release(field)
		}
	}
}

// exp simplifies an expression that is a scope of its own.
func (s *simplifier) exp(e *xml.Exp) {
	*e = s.Block(func() xml.VarID { return s.splice(e) })
	for _, dec := range slices.Backward(e.Decs) { // a waiting lambda may yet take in an earlier one
		if val, ok := dec.(*xml.Val); ok && s.facts[val.Var].state == waiting {
			s.facts[val.Var].state = ordinary
			s.lambda(val.Rhs.(*xml.Lambda), s.facts[val.Var].depth)
		}
	}
	e.Decs = slices.DeleteFunc(e.Decs, func(dec xml.Dec) bool {
		val, ok := dec.(*xml.Val)
		if !ok {
			return false
		}
		_, isRecord := val.Rhs.(*xml.Record)
		return s.facts[val.Var].state == moved || isRecord && s.facts[val.Var].uses == 0
	})
}

// splice simplifies the declarations of e onto the end of the code being built, and gives its result.
func (s *simplifier) splice(e *xml.Exp) xml.VarID {
	s.Code = slices.Grow(s.Code, len(e.Decs))
	for _, dec := range e.Decs {
		if val, ok := dec.(*xml.Val); ok {
			s.val(val)
			continue
		}
		for _, lambda := range dec.(*xml.Fun).Lambdas {
			s.lambda(lambda, s.context.depth)
		}
		s.Code = append(s.Code, dec)
	}
	s.resolve(&e.Result)
	return e.Result
}

func (s *simplifier) lambda(lambda *xml.Lambda, depth uint8) {
	outer := s.context
	s.context = context{inFunction: true, depth: depth}
	s.exp(&lambda.Body)
	s.context = outer
}

func (s *simplifier) val(val *xml.Val) {
	xml.Operands(val.Rhs, s.resolve)
	val.Origin = s.Origins.Inlined(val.Origin, s.context.call)
	if s.reduce(val) {
		return
	}
	s.facts[val.Var].definition = val.Rhs
	lambda, isLambda := val.Rhs.(*xml.Lambda)
	switch {
	case !isLambda:
		xml.Children(val.Rhs, s.exp)
	case s.inlining == inlineOnce && s.facts[val.Var].uses == 1:
		s.facts[val.Var].state, s.facts[val.Var].depth = waiting, s.context.depth
	default:
		s.lambda(lambda, s.context.depth)
		if s.inlining == inlineTiny && s.isTiny(lambda) || s.inlining == inlineCoercions && s.onlyCoerces(lambda) {
			s.facts[val.Var].state = tiny
		}
	}
	if join, ok := val.Rhs.(*xml.Join); ok && s.facts[join.Label].definition == nil {
		s.Code = append(s.Code, join.Body.Decs...)
		s.move(val.Var, join.Body.Result)
		return
	}
	s.Code = append(s.Code, val)
}

// reduce does away with a step if it can, and reports whether it did.
func (s *simplifier) reduce(val *xml.Val) bool {
	switch rhs := val.Rhs.(type) {
	case *xml.Instance:
		s.move(val.Var, rhs.Var)
		return true
	case *xml.Select:
		if record, ok := s.facts[rhs.Record].definition.(*xml.Record); ok {
			s.replace(val.Var, record.Fields[rhs.Index])
			s.release(rhs.Record)
			return true
		}
	case *xml.GetField:
		built, ok := s.facts[rhs.Object].definition.(*xml.Construct)
		if ok && built.Con == rhs.Con && !s.ConsOf(s.TypeOf(rhs.Object))[rhs.Con].Fields[rhs.Index].Mutable {
			s.replace(val.Var, built.Fields[rhs.Index])
			return true
		}
	case *xml.Case:
		if arm := s.knownArm(rhs); arm != nil {
			s.move(val.Var, s.splice(arm))
			return true
		}
	case *xml.Jump:
		s.facts[rhs.Label].definition = rhs // so its Join stays
	case *xml.App:
		return s.inline(val, rhs)
	}
	return false
}

// knownArm gives the branch that a Case is sure to take, or nil.
func (s *simplifier) knownArm(cases *xml.Case) *xml.Exp {
	var key uint64
	switch test := s.facts[cases.Test].definition.(type) {
	case *xml.Construct:
		key = uint64(test.Con)
	case *xml.Scalar:
		key = test.Bits
	default:
		return nil
	}
	if i := slices.IndexFunc(cases.Arms, func(arm xml.Arm) bool { return arm.Key == key }); i >= 0 {
		return &cases.Arms[i].Body
	}
	return cases.Default
}

func (s *simplifier) inline(val *xml.Val, call *xml.App) bool {
	callee := s.facts[call.Func]
	lambda, _ := callee.definition.(*xml.Lambda)
	switch {
	case int(s.context.depth) >= s.Limits.InlineDepth:
		return false
	case callee.state == waiting && callee.uses == 1 && s.context.inFunction:
		s.facts[call.Func].state = moved
	case callee.state == tiny:
		lambda = s.copier.Lambda(lambda)
		s.countUses(&lambda.Body)
	default:
		return false
	}
	outer := s.context
	s.context.depth, s.context.call = outer.depth+1, val.Origin
	s.move(lambda.Param, call.Arg)
	s.move(val.Var, s.splice(&lambda.Body))
	s.context = outer
	return true
}

func (s *simplifier) onlyCoerces(lambda *xml.Lambda) bool {
	return s.isTiny(lambda) && !slices.ContainsFunc(lambda.Body.Decs, func(dec xml.Dec) bool {
		step, ok := dec.(*xml.Val).Rhs.(*xml.Prim)
		return !ok || step.Op != prim.Coerce
	})
}

// isTiny reports whether a lambda is first-order and small. It looks at a bounded part of it.
func (s *simplifier) isTiny(lambda *xml.Lambda) bool {
	size := 0
	var measure func(e *xml.Exp)
	measure = func(e *xml.Exp) {
		for _, dec := range e.Decs {
			val, ok := dec.(*xml.Val)
			if !ok || size > s.Limits.TinySize {
				size = s.Limits.TinySize + 1
				return
			}
			switch rhs := val.Rhs.(type) {
			case *xml.Lambda:
				size += s.Limits.TinySize
			case *xml.Select:
				if rhs.Record == lambda.Param {
					continue
				}
			case *xml.Case:
				size += max(len(rhs.Arms)-2, 0)
			}
			if size++; size <= s.Limits.TinySize {
				xml.Children(val.Rhs, measure)
			}
		}
	}
	measure(&lambda.Body)
	return size <= s.Limits.TinySize
}
