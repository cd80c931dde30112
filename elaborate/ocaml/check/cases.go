package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/source"
)

// caseKind says what has the cases.
type caseKind uint8

const (
	ofFunction caseKind = iota
	ofMatch
	ofTry
)

// arm is a case whose pattern has been checked.
type arm struct {
	value, exception typed.Pattern // either may be nil
	state            patternState
	equations        types.Assumption
}

func (c *checker) match(at source.Span, subject typed.Expr, t *types.Type, list []*ast.Case, expected *types.Type) typed.Expr {
	result := &typed.Match{Node: typed.Node{Span: at, Type: expected}, Subject: subject}
	result.Cases, result.Handlers = c.cases(at, list, t, expected, ofMatch)
	if result.Cases.List == nil {
		c.failf(at, "this match has only exception cases; use try")
	}
	return result
}

func (c *checker) valueCases(at source.Span, list []*ast.Case, t, expected *types.Type) *typed.Cases {
	values, _ := c.cases(at, list, t, expected, ofFunction)
	return values
}

func (c *checker) handlers(at source.Span, list []*ast.Case, expected *types.Type) *typed.Cases {
	handlers, _ := c.cases(at, list, c.con(c.world.Exn), expected, ofTry)
	return handlers
}

// cases checks all the patterns before any body, so that the tags of a polymorphic variant are settled.
func (c *checker) cases(at source.Span, list []*ast.Case, t, expected *types.Type, of caseKind) (values, handlers *typed.Cases) {
	arms := make([]arm, len(list))
	var patterns []typed.Pattern
	var tags []*typed.VariantPat
	loosened := t
	if slices.ContainsFunc(list, func(k *ast.Case) bool { return namesTag(k.Pattern) }) {
		loosened = c.loosen(t)
	}
	for i, k := range list {
		a, equations, mark := &arms[i], c.store.Equations(), c.scope.Mark()
		a.state.refines, a.state.since = true, c.store.Tick()
		c.casePattern(a, k.Pattern, loosened, of == ofMatch)
		a.equations = c.store.Retract(equations)
		c.scope.Restore(mark)
		if tags = append(tags, a.state.tags...); a.value != nil {
			patterns = append(patterns, a.value)
		}
	}
	c.settleTags(patterns, tags)
	c.expect(patternClash, list[0].Pattern.Where(), loosened, t)
	sound := !c.failed()
	values = &typed.Cases{Node: typed.Node{Span: at, Type: t}}
	for i, k := range list {
		a := &arms[i]
		guard, body := c.caseBody(k, a, expected)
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
	if of == ofTry {
		c.silenced |= partialMatch
	}
	if sound && values.List != nil {
		values.Exhaustive = c.judge(at, t, values.List)
	}
	if c.silenced |= partialMatch; sound && handlers != nil {
		handlers.Exhaustive = c.judge(at, handlers.Type, handlers.List)
	}
	return values, handlers
}

// namesTag reports whether a pattern, or a part of its tuple, is a polymorphic variant.
func namesTag(tree ast.Pattern) bool {
	switch p := tree.(type) {
	case *ast.VariantPat, *ast.TypePat:
		return true
	case *ast.AliasPat:
		return namesTag(p.Pattern)
	case *ast.OrPat:
		return slices.ContainsFunc(p.Alternatives, namesTag)
	case *ast.TuplePat:
		return slices.ContainsFunc(p.Elems, namesTag)
	}
	return false
}

// loosen forgets the closed variants of a type that may yet lose tags, since a pattern may name others.
func (c *checker) loosen(t *types.Type) *types.Type {
	u := c.store.NewSubstitution(nil)
	u.Node = func(t *types.Type) *types.Type {
		if t.Kind == types.Variant && t.Row().Closed && t.Row().IsFlexible() {
			return c.store.NewUnknown()
		}
		if t.Kind != types.Record {
			return t
		}
		return nil
	}
	return u.Type(t)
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

func (c *checker) caseBody(k *ast.Case, a *arm, expected *types.Type) (guard, body typed.Expr) {
	defer c.scope.Restore(c.scope.Mark())
	defer c.store.Retract(c.store.Equations())
	c.store.Assume(a.equations)
	c.bindAll(a.state.items)
	if k.Guard != nil {
		guard = c.expr(k.Guard, c.con(c.world.Bool))
	}
	return guard, c.expr(k.Body, c.store.Untracked(expected))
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

// parameterPattern leaves the pattern's names and equations in force.
func (c *checker) parameterPattern(tree ast.Pattern, t *types.Type) (typed.Pattern, bool) {
	s := &patternState{refines: true, since: c.store.Tick()}
	p, exhaustive := c.bindingPattern(tree, t, s)
	c.bindAll(s.items)
	return p, exhaustive
}

// flexibleRow gives the node of a polymorphic variant whose bounds may still change, or nil.
func (c *checker) flexibleRow(t *types.Type) *types.Type {
	if t = c.store.Expand(t); t.Kind == types.Variant && t.Row().IsFlexible() {
		return t
	}
	return nil
}

// settleTags closes each variant of which the patterns take no tags but those that they name. The named tags of
// the others become present.
func (c *checker) settleTags(patterns []typed.Pattern, tags []*typed.VariantPat) {
	var rows []*types.Type
	for _, p := range tags {
		if row := c.flexibleRow(p.Type); row != nil && !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	if rows == nil {
		return
	}
	closed := map[*types.Type]bool{}
	c.findUncovered(patterns, closed)
	if len(closed) < len(rows) && c.coversAssuming(patterns, rows) {
		for i, row := range rows {
			closed[row] = closed[row] || !c.coversAssuming(patterns, slices.Delete(slices.Clone(rows), i, i+1))
		}
	}
	for _, node := range rows {
		row := node.Row()
		if closed[node] {
			row.Closed, row.Tags = true, slices.DeleteFunc(row.Tags, func(tag types.Tag) bool { return !tag.Present && !tag.Matched })
		}
		for i := range row.Tags {
			tag := &row.Tags[i]
			tag.Present, tag.Matched = tag.Present || tag.Matched && !row.Closed, false
		}
		c.store.Reshape(node, row)
	}
}

// findUncovered notes the variants that stand where no pattern has a wildcard, there or above.
func (c *checker) findUncovered(column []typed.Pattern, uncovered map[*types.Type]bool) {
	type place struct {
		head  string
		index int
	}
	below := map[place][]typed.Pattern{}
	var rows []*types.Type
	for column = slices.Clone(column); len(column) > 0; column = column[1:] {
		head := ""
		switch p := column[0].(type) {
		case *typed.AnyPat, *typed.VarPat, *typed.OrPat:
			if typed.Parts(p) == nil {
				return
			}
			column = append(column, typed.Parts(p)...)
			continue
		case *typed.RecordPat:
			for _, field := range p.Fields {
				at := place{index: field.Field.Index}
				below[at] = append(below[at], field.Pattern)
			}
			continue
		case *typed.VariantPat:
			head, rows = p.Tag, append(rows, c.flexibleRow(p.Type))
		case *typed.ConstructPat:
			head = p.Constructor.Name.Text
		}
		for i, part := range typed.Parts(column[0]) {
			below[place{head, i}] = append(below[place{head, i}], part)
		}
	}
	for _, row := range rows {
		if row != nil {
			uncovered[row] = true
		}
	}
	for _, parts := range below {
		c.findUncovered(parts, uncovered)
	}
}
