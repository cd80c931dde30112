package lower

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/typed"
	"basalt/internal/prim"
	"basalt/internal/source"
)

// The runtime sets a flag when a stack passes its bound. The optimizer must know of every raise, so a program that
// has a handler for Stack_overflow tests that flag in each of its own functions that may recurse deeply:
//
//	let rec f n = 1 + f n    =>    let rec f n = if Core_.stack_is_flagged () then Core_.check_stack (); 1 + f n
//
// Any other program pays nothing, and the runtime ends it as if the exception had gone unhandled.

// recursiveUses is how a function is used within its own group.
type recursiveUses struct {
	lambda *coreml.Lambda
	uses   int           // other than calls in tail position
	calls  []*coreml.App // those of them that are calls
}

// overflows is what the program has to do with Stack_overflow.
type overflows struct {
	recursions map[coreml.VarID]*recursiveUses // of the user's groups that are being lowered
	deep       []*recursiveUses
	mentions   int  // of what may be a function of the user's, so far
	caught     bool // by a handler of every exception
	named      bool // in a pattern
}

// guarded lowers the body of some handlers. Overflow is caught if one takes every exception, and the body may call the user's code.
func (s *site) guarded(body typed.Expr, t coreml.TypeID, handlers *typed.Cases) coreml.Exp {
	before := s.overflows.mentions
	lowered := s.branch(body, t)
	if !s.inLibrary() && s.overflows.mentions > before && slices.ContainsFunc(handlers.List, func(c *typed.Case) bool { return takesAll(c.Pattern) }) {
		s.overflows.caught = true
	}
	return lowered
}

// noteFunction counts an expression that gives a function, unless it is a name of the library's.
func (s *site) noteFunction(e typed.Expr, t coreml.TypeID) {
	switch e := e.(type) {
	case *typed.Function: // its body tells
		return
	case *typed.Var:
		if file := e.Value.Span.File; file != nil && source.IsLibrary(file.Name) {
			return
		}
	}
	if !s.inLibrary() && (t == s.any || s.types.Get(t).Kind == coreml.ArrowType) {
		s.overflows.mentions++
	}
}

// noteConstructor looks for Stack_overflow in the user's patterns.
func (s *site) noteConstructor(c constructor) {
	if c.typ == s.exn && !s.inLibrary() && c.id == s.constructor(s.predefinedException("Stack_overflow")).id {
		s.overflows.named = true
	}
}

func takesAll(pattern typed.Pattern) bool {
	switch p := pattern.(type) {
	case *typed.AnyPat:
		return true
	case *typed.VarPat:
		return p.Pattern == nil || takesAll(p.Pattern)
	case *typed.OrPat:
		return slices.ContainsFunc(p.Alternatives, takesAll)
	}
	return false
}

// recursionOf gives that of the function at the head of a call, or nil.
func (o *overflows) recursionOf(call coreml.Exp) *recursiveUses {
	switch e := call.(type) {
	case *coreml.App:
		return o.recursionOf(e.Func)
	case *coreml.Use:
		return o.recursions[e.Var]
	}
	return nil
}

// settle finds the functions of a finished group that are used other than by its tail calls.
func (o *overflows) settle(group *coreml.Fun) {
	tail := map[*coreml.App]bool{}
	for _, f := range group.Lambdas {
		eachTailCall(innermost(f).Body, func(call *coreml.App) { tail[call] = true })
	}
	for i, v := range group.Vars {
		r := o.recursions[v]
		delete(o.recursions, v)
		all := len(r.calls)
		r.lambda, r.calls = group.Lambdas[i], slices.DeleteFunc(r.calls, func(call *coreml.App) bool { return tail[call] })
		if r.uses -= all - len(r.calls); r.uses > 0 {
			o.deep = append(o.deep, r)
		}
	}
}

func eachTailCall(exp coreml.Exp, visit func(*coreml.App)) {
	switch e := exp.(type) {
	case *coreml.App:
		visit(e)
	case *coreml.Let:
		eachTailCall(e.Body, visit)
	case *coreml.Handle:
		eachTailCall(e.Handler, visit)
	case *coreml.If:
		eachTailCall(e.Then, visit)
		eachTailCall(e.Else, visit)
	case *coreml.Case:
		for _, rule := range e.Rules {
			eachTailCall(rule.Body, visit)
		}
	case *coreml.Prim:
		if e.Op == prim.Coerce {
			eachTailCall(e.Args[0], visit)
		}
	}
}

// boundStacks runs once all code is lowered, and writes the program's first step to start.
func (s *site) boundStacks(start *block) {
	tested := int64(0)
	if s.overflows.caught || s.overflows.named {
		tested = 1
		for _, r := range s.overflows.deep {
			s.startWith("stack_is_flagged", "check_stack", r.lambda)
			if s.overflows.named {
				s.keepFrames(r.calls)
			}
		}
	}
	s.writingTo(start).run(s.callLibrary("bound_stacks", s.integer(s.int32, tested), s.unitType))
}

// keepFrames stops calls from becoming turns of a loop: a program that names Stack_overflow may count on it to end one.
func (s *site) keepFrames(calls []*coreml.App) {
	for _, call := range calls {
		original := *call
		call.Func, call.Arg = s.libraryValue(core, "keep_frame", s.arrow(call.Type, call.Type)), &original
	}
}
