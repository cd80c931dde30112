package lower

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/typed"
	"basalt/internal/source"
)

func (s *site) match(e *typed.Match, t coreml.TypeID) coreml.Exp {
	if e.Handlers != nil {
		return s.matchOutcome(e, t)
	}
	tuple, ok := e.Subject.(*typed.Tuple)
	if !ok {
		return s.cases(s.exp(e.Subject), e.Cases, t)
	}
	// Only here does OCaml go through a tuple from left to right.
	subject := s.tuple(mapped(tuple.Elems, func(e typed.Expr) coreml.Exp { return s.settled(s.exp(e)) })...)
	subject.Origin = s.at(tuple.Span)
	return s.cases(subject, e.Cases, t)
}

func (s *site) cases(subject coreml.Exp, cases *typed.Cases, t coreml.TypeID) *coreml.Case {
	match := &coreml.Case{Typed: ofType(t), Test: subject, Rules: s.rules(cases.List, subject.TypeOf(), t), Origin: s.at(cases.Span)}
	if !cases.Exhaustive {
		match.Default = s.raiseAt("Match_failure", cases.Span, t)
	}
	return match
}

func (s *site) rules(cases []*typed.Case, subject, t coreml.TypeID) []coreml.Rule {
	return mapped(cases, func(c *typed.Case) coreml.Rule { return s.rule(s.newMatcher("").pattern(c.Pattern, subject), c, t) })
}

func (s *site) rule(pat coreml.Pat, c *typed.Case, t coreml.TypeID) coreml.Rule {
	rule := coreml.Rule{Pat: pat}
	if c.Guard != nil {
		rule.Guard = s.branch(c.Guard, s.bool)
	}
	rule.Body = s.branch(c.Body, t)
	return rule
}

func (s *site) raiseAgain(exn coreml.VarID, at source.Span, t coreml.TypeID) coreml.Exp {
	return &coreml.Raise{Typed: ofType(t), Exn: s.useVar(exn), Origin: s.Origins.AsRaiseAgain(s.at(at))}
}

func (s *site) try(e *typed.Try, t coreml.TypeID) coreml.Exp {
	body, exn, from := s.guarded(e.Body, t, e.Handlers), s.newVar("", s.exn), s.at(e.Span)
	handler := &coreml.Case{Typed: ofType(t), Test: s.useVar(exn), Rules: s.rules(e.Handlers.List, s.exn, t), Origin: from}
	handler.Default = s.raiseAgain(exn, e.Span, t)
	return &coreml.Handle{Typed: ofType(t), Body: body, Exn: exn, Handler: handler, Origin: from}
}

// matchOutcome leaves the handler before any case starts, so that all of them are in tail position:
//
//	case (Returned subject handle e => Raised e) of Returned p => ... | Raised q => ... | Raised e => raise e
func (s *site) matchOutcome(e *typed.Match, t coreml.TypeID) coreml.Exp {
	subject, from := s.typeOf(e.Subject.Base().Type), s.at(e.Span)
	returned, raised := s.outcomeOf(subject)
	caught, unmatched := s.newVar("", s.exn), s.newVar("", s.exn)
	match := &coreml.Case{Typed: ofType(t), Origin: from, Test: &coreml.Handle{
		Typed: ofType(returned.typ), Body: s.construct(returned, from, s.guarded(e.Subject, subject, e.Handlers)),
		Exn: caught, Handler: s.construct(raised, from, s.useVar(caught)), Origin: from,
	}}
	// A case with both sorts of pattern keeps its place among each sort.
	values, handlers := e.Cases.List, e.Handlers.List
	for len(values)+len(handlers) > 0 {
		m := s.newMatcher("")
		var alternatives []coreml.Pat
		var taken *typed.Case
		if len(values) > 0 && !slices.ContainsFunc(handlers[min(1, len(handlers)):], func(c *typed.Case) bool { return c.Body == values[0].Body }) {
			taken, values = values[0], values[1:]
			alternatives = append(alternatives, s.conPat(returned, m.pattern(taken.Pattern, subject)))
		}
		if taken == nil || len(handlers) > 0 && handlers[0].Body == taken.Body {
			taken, handlers = handlers[0], handlers[1:]
			alternatives = append(alternatives, s.conPat(raised, m.pattern(taken.Pattern, s.exn)))
		}
		match.Rules = append(match.Rules, s.rule(either(alternatives), taken, t))
	}
	match.Rules = append(match.Rules, coreml.Rule{Pat: s.conPat(raised, s.varPat(unmatched)), Body: s.raiseAgain(unmatched, e.Span, t)})
	if !e.Cases.Exhaustive {
		match.Default = s.raiseAt("Match_failure", e.Cases.Span, t)
	}
	return match
}
