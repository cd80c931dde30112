package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/source"
)

// arm is a case whose pattern has been checked.
type arm struct {
	tree             *ast.Case
	value, exception typed.Pattern // either may be nil
	state            patternState
	equations        types.Assumption
}

func (c *checker) match(at source.Span, subject ast.Expr, list []*ast.Case, expected *types.Type) *typed.Match {
	result, start := &typed.Match{Node: typed.Node{Span: at, Type: expected}}, c.store.Tick()
	var t *types.Type
	result.Subject, t = c.infer(subject)
	arms := c.arms(list, t, true)
	c.generalizeArms(arms, result.Subject, t, start)
	result.Cases, result.Handlers = c.cases(at, arms, t, expected, 0)
	if result.Cases.List == nil {
		c.failf(at, "this match has only exception cases; use try")
	}
	return result
}

// generalizeArms makes the variables of a match as polymorphic as a let would. With a GADT it cannot:
// a hidden type may differ from one instance to the next.
func (c *checker) generalizeArms(arms []arm, subject typed.Expr, t *types.Type, start types.Time) {
	if !c.store.HasUnknownSince(t, start) || slices.ContainsFunc(arms, func(a arm) bool { return hasGADT(a.value) }) {
		return
	}
	if !c.isValue(subject) {
		c.store.Weaken(t, start-1)
	}
	c.trackInstances(c.solver.Generalize(start, t))
	for _, a := range arms {
		for _, value := range a.state.values {
			value.Scheme.Binder = c.solver.Generalize(start, value.Scheme.Body)
		}
	}
}

func (c *checker) valueCases(at source.Span, list []*ast.Case, t, expected *types.Type) *typed.Cases {
	values, _ := c.cases(at, c.arms(list, t, false), t, expected, 0)
	return values
}

func (c *checker) handlers(at source.Span, list []*ast.Case, expected *types.Type) *typed.Cases {
	exn := c.con(c.world.Exn)
	handlers, _ := c.cases(at, c.arms(list, exn, false), exn, expected, partialMatch)
	return handlers
}

// arms checks all the patterns before any body, so that the tags of a polymorphic variant are settled.
func (c *checker) arms(list []*ast.Case, t *types.Type, catches bool) []arm {
	arms := make([]arm, len(list))
	var patterns []typed.Pattern
	var tags []*typed.VariantPat
	loosened := t
	if slices.ContainsFunc(list, func(k *ast.Case) bool { return namesTag(k.Pattern) }) {
		loosened = c.loosen(t)
	}
	for i, k := range list {
		a, equations, mark := &arms[i], c.store.Equations(), c.scope.Mark()
		a.tree, a.state.refines, a.state.since = k, true, c.store.Tick()
		c.casePattern(a, k.Pattern, loosened, catches)
		c.unpackModules(&a.state)
		a.equations = c.store.Retract(equations)
		c.scope.Restore(mark)
		if tags = append(tags, a.state.tags...); a.value != nil {
			patterns = append(patterns, a.value)
		}
	}
	c.settleTags(patterns, tags)
	c.expect(patternClash, list[0].Pattern.Where(), loosened, t)
	return arms
}

// cases checks the bodies of some arms, and judges their patterns without the warnings that are excused.
func (c *checker) cases(at source.Span, arms []arm, t, expected *types.Type, excused warningSet) (values, handlers *typed.Cases) {
	sound := !c.failed()
	values = &typed.Cases{Node: typed.Node{Span: at, Type: t}}
	for i := range arms {
		a := &arms[i]
		guard, body := c.caseBody(a, expected)
		if a.value != nil {
			values.List = append(values.List, &typed.Case{Pattern: a.value, Guard: guard, Body: body})
		}
		if a.exception != nil && handlers == nil {
			handlers = &typed.Cases{Node: typed.Node{Span: at, Type: c.con(c.world.Exn)}}
		}
		if a.exception != nil {
			handlers.List = append(handlers.List, &typed.Case{Pattern: a.exception, Guard: guard, Body: body})
		}
	}
	defer c.restoreWarnings(c.silenced)
	if c.silenced |= excused; sound && values.List != nil {
		values.Exhaustive = c.judge(at, t, values.List)
	}
	if c.silenced |= partialMatch; sound && handlers != nil {
		handlers.Exhaustive = c.judge(at, handlers.Type, handlers.List)
	}
	return values, handlers
}

func flatten(p ast.Pattern, list []ast.Pattern) []ast.Pattern {
	or, ok := p.(*ast.OrPat)
	if !ok {
		return append(list, p)
	}
	for _, alternative := range or.Alternatives {
		list = flatten(alternative, list)
	}
	return list
}

func (c *checker) casePattern(a *arm, tree ast.Pattern, t *types.Type, catches bool) {
	isException := func(p ast.Pattern) bool { _, ok := p.(*ast.ExceptionPat); return ok }
	alternatives := flatten(tree, nil)
	if !catches || !slices.ContainsFunc(alternatives, isException) {
		a.value = c.pattern(tree, t, &a.state)
		return
	}
	var values, exceptions []typed.Pattern
	check := func(p ast.Pattern) {
		if isException(p) {
			exceptions = append(exceptions, c.pattern(p.(*ast.ExceptionPat).Pattern, c.con(c.world.Exn), &a.state))
		} else {
			values = append(values, c.pattern(p, t, &a.state))
		}
	}
	if len(alternatives) == 1 {
		check(tree)
	} else {
		c.alternatives(alternatives, &a.state, check)
	}
	a.value, a.exception = anyOf(values), anyOf(exceptions)
}

func anyOf(alternatives []typed.Pattern) typed.Pattern {
	switch len(alternatives) {
	case 0:
		return nil
	case 1:
		return alternatives[0]
	}
	return &typed.OrPat{Node: *alternatives[0].Base(), Alternatives: alternatives}
}

func (c *checker) caseBody(a *arm, expected *types.Type) (guard, body typed.Expr) {
	defer c.scope.Restore(c.scope.Mark())
	defer c.store.Retract(c.store.Equations())
	c.store.Assume(a.equations)
	c.bindAll(a.state.items)
	if a.tree.Guard != nil {
		guard = c.expr(a.tree.Guard, c.con(c.world.Bool))
	}
	return guard, c.expr(a.tree.Body, c.store.Untracked(expected))
}

// bindingPattern checks a pattern that stands alone, and reports whether it is exhaustive.
func (c *checker) bindingPattern(tree ast.Pattern, t *types.Type, s *patternState) (typed.Pattern, bool) {
	tags := len(s.tags)
	p := c.pattern(tree, t, s)
	if named, ok := p.(*typed.VarPat); ok && named.Pattern == nil {
		return p, true
	}
	c.settleTags([]typed.Pattern{p}, s.tags[tags:])
	return p, !c.failed() && c.judge(tree.Where(), t, []*typed.Case{{Pattern: p}})
}
