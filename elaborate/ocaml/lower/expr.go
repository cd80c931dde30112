package lower

import (
	"fmt"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/typed"
	"basalt/internal/origin"
	"basalt/internal/prim"
)

// branch lowers an expression to one of type t that writes nothing outside itself.
func (s *site) branch(e typed.Expr, t coreml.TypeID) coreml.Exp {
	return s.nested(func(s *site) coreml.Exp { return s.as(s.exp(e), t) })
}

// exp writes the first steps of an expression, and gives the rest. That must be evaluated, or settled,
// before anything else is written.
func (s *site) exp(expr typed.Expr) coreml.Exp {
	s.spend(1)
	for {
		switch e := expr.(type) {
		case *typed.Let:
			s.bindings(e.Bindings, "", e)
			expr = e.Body
		case *typed.LetItemIn:
			local := *s
			local.written = ""
			local.item(e.Item)
			expr = e.Body
		case *typed.Sequence:
			for _, step := range e.Exprs[:len(e.Exprs)-1] {
				s.run(s.exp(step))
			}
			expr = e.Exprs[len(e.Exprs)-1]
		case *typed.Format:
			expr = e.Expansion
		default:
			return s.simple(e, s.typeOf(e.Base().Type))
		}
	}
}

func (s *site) simple(expr typed.Expr, t coreml.TypeID) coreml.Exp {
	s.noteFunction(expr, t)
	switch e := expr.(type) {
	case *typed.Var:
		return s.use(s.valueOf(e.Value), t, e.Span)
	case *typed.Literal:
		return s.constant(e.Value)
	case *typed.Function:
		return s.functionAt(e, t)
	case *typed.Apply:
		return s.apply(e, t)
	case *typed.Match:
		return s.match(e, t)
	case *typed.Try:
		return s.try(e, t)
	case *typed.If:
		test, then, otherwise := s.condition(e.Cond), s.branch(e.Then, t), s.as(s.unitValue(), t)
		if e.Else != nil {
			otherwise = s.branch(e.Else, t)
		}
		return choice(test, then, otherwise, s.at(e.Span))
	case *typed.While:
		return s.while(e, t)
	case *typed.For:
		return s.forLoop(e)
	case *typed.Assert:
		if e.Cond == nil {
			return s.raiseAt("Assert_failure", e.Span, t)
		}
		return choice(s.condition(e.Cond), s.unitValue(), s.raiseAt("Assert_failure", e.Span, s.unitType), s.at(e.Span))
	case *typed.Lazy:
		return s.suspend(e, t)
	case *typed.Pack:
		return s.pack(s.moduleExpr(e.Module), s.moduleOfType(e.Module.Module().Type), e.Span)
	case *typed.Unreachable:
		return unreachable(t)
	}
	if data := s.data(expr, t); data != nil {
		return data
	}
	panic(fmt.Sprintf("unknown expression %T", expr))
}

func (s *site) condition(e typed.Expr) coreml.Exp { return s.as(s.exp(e), s.bool) }

// operands evaluates expressions from right to left. A nil one stays so.
func (s *site) operands(exprs ...typed.Expr) []coreml.Exp {
	return s.operandsOr(exprs, func(int) coreml.Exp { return nil })
}

func (s *site) operandsOr(exprs []typed.Expr, missing func(index int) coreml.Exp) []coreml.Exp {
	values, last := make([]coreml.Exp, len(exprs)), -1
	for i := len(exprs) - 1; i >= 0; i-- {
		switch {
		case exprs[i] == nil:
			values[i] = missing(i)
		case s.tailModCons.last[exprs[i]]:
			last = i
		default:
			values[i] = s.settled(s.exp(exprs[i]))
		}
	}
	if last >= 0 {
		values[last] = s.settled(s.exp(exprs[last]))
	}
	return values
}

func (l *lowering) constant(c ast.Constant) *coreml.Const {
	switch c.Kind {
	case ast.String:
		return l.text(c.Text)
	case ast.Float:
		return l.real(c.Float)
	}
	return l.integer([]coreml.TypeID{ast.Int: l.int, ast.Int32: l.int32, ast.Int64: l.int64, ast.Nativeint: l.nativeint, ast.Char: l.char}[c.Kind], c.Int)
}

func (s *site) suspend(e *typed.Lazy, t coreml.TypeID) coreml.Exp {
	contents := s.typeOf(e.Expr.Base().Type)
	ready := false
	switch inner := e.Expr.(type) {
	case *typed.Literal, *typed.Function:
		ready = true
	case *typed.Construct:
		ready = len(inner.Args) == 0
	case *typed.Var:
		v, _ := s.follow(s.valueOf(inner.Value), contents)
		ready = v.read == nil
	}
	if ready {
		return s.callLibrary("ready", s.branch(e.Expr, contents), t)
	}
	return s.callLibrary("delay", s.lambda(s.unitType, s.at(e.Span), func(s *site, _ coreml.Exp) coreml.Exp {
		s.depth++
		return s.as(s.exp(e.Expr), contents)
	}), t)
}

// loop declares a function that calls itself with what step gives for as long as test holds, and starts it.
func (s *site) loop(param coreml.VarID, first coreml.Exp, from origin.ID, test, step func(*site) coreml.Exp) coreml.Exp {
	again := s.newVar("loop", s.arrow(first.TypeOf(), s.unitType))
	body := s.nested(func(s *site) coreml.Exp {
		holds := test(s)
		return choice(holds, s.nested(func(s *site) coreml.Exp { return s.call(s.useVar(again), step(s), from) }), s.unitValue(), from)
	})
	turn := s.abstraction(param, body, from)
	s.repeats(turn)
	s.code.add(&coreml.Fun{Vars: []coreml.VarID{again}, Lambdas: []*coreml.Lambda{turn}})
	return s.call(s.useVar(again), first, from)
}

func (s *site) while(e *typed.While, t coreml.TypeID) coreml.Exp {
	test := func(s *site) coreml.Exp { return s.condition(e.Cond) }
	loop := s.loop(s.newVar("", s.unitType), s.unitValue(), s.at(e.Span), test, func(s *site) coreml.Exp {
		s.run(s.exp(e.Body))
		return s.unitValue()
	})
	if !e.Endless {
		return loop
	}
	s.run(loop)
	return unreachable(t)
}

// forLoop steps in 64 bits, so the counter passes max_int or min_int without wrapping.
func (s *site) forLoop(e *typed.For) coreml.Exp {
	first := s.atom(s.as(s.exp(e.From), s.int))
	last := s.atom(s.as(s.exp(e.To), s.int))
	counter := s.newVar("", s.int)
	if e.Var != nil && e.Var.Name != nil {
		s.Var(counter).Name = e.Var.Name.Text
		s.bind(e.Var, &value{variable: counter})
	}
	test, step := primitive(prim.LeS, s.bool, s.useVar(counter), last), prim.Add
	if e.Down {
		test, step = primitive(prim.LeS, s.bool, last, s.useVar(counter)), prim.Sub
	}
	return s.loop(counter, first, s.at(e.Span), func(*site) coreml.Exp { return test }, func(s *site) coreml.Exp {
		s.run(s.exp(e.Body))
		return primitive(step, s.int, s.useVar(counter), s.integer(s.int, 1))
	})
}
