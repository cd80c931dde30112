package generator

import (
	"math"

	"basalt/tests/generator/tree"
)

const (
	shortArray = 3
	longArray  = 20
	maxInt     = math.MaxInt32
	minInt     = math.MinInt32
)

func (g *generator) loop(s scope, t *typ, size int) *expr {
	if s.turns < longArray {
		return g.expr(s, t, size/2)
	}
	if g.oneIn(3) {
		return sequence(g.sweep(s, size/2), g.expr(s, t, size/2))
	}
	turns := pick(g, 2, 3, 8, longArray)
	if s.turns > 2000 && g.oneIn(4) {
		turns = 200
	}
	i, state := g.fresh(intType()), g.fresh(t)
	inner := g.repeated(s, turns).with(i)
	if t.Kind != tree.Unit {
		inner = inner.with(state)
	}
	body := g.expr(inner, t, size*2/3)
	if t.Kind == tree.Arrow {
		body = g.wrap(inner, state)
	}
	if g.oneIn(2) {
		// The arguments are from outside the loop, or nearly so.
		arguments := pick(g, s, s, inner)
		arguments.turns = inner.turns
		if call := g.someCall(arguments, 1); call != nil {
			body = sequence(g.observe(call), body)
		}
	}
	return g.counted(i, state, integer(0), integer(turns), 1, g.expr(s, t, 1), body)
}

func (g *generator) counted(i, state binding, from, to *expr, step int, first, body *expr) *expr {
	args := []*expr{bound(g.maybeHidden(from)), bound(g.maybeHidden(to)), first, body}
	return &expr{Op: tree.Loop, Type: state.Type, Number: step, Vars: []binding{i, state}, Args: args}
}

// sweep runs over an array, in a loop whose bounds or overflow check may fail at either end.
func (g *generator) sweep(s scope, size int) *expr {
	element := pick(g, intType(), g.scalar(), g.storable(s, 1))
	array, i, sum := g.fresh(tree.Of(tree.Array, element)), g.fresh(intType()), g.fresh(hashType())
	length := pick(g, 8, 9, longArray)
	inner := g.repeated(s, length).with(array, i)
	plus := func(n int) *expr { return primitive(i.Type, "add", i.Use(), integer(n)) }
	index := func() *expr { return pick(g, i.Use(), i.Use(), i.Use(), i.Use(), plus(1), plus(-1)) }

	hash := g.digest(primitive(element, "element", array.Use(), index()), nil)
	if g.oneIn(3) {
		scaled := primitive(i.Type, "multiply", i.Use(), integer(maxInt/(length-1)+g.IntN(2)))
		hash = primitive(sum.Type, "mix", hash, g.digest(pick(g, scaled, plus(maxInt-length+1+g.IntN(2))), nil))
	}
	body := primitive(sum.Type, "mix", sum.Use(), hash)
	if !g.oneIn(3) {
		body = sequence(primitive(unitType(), "update", array.Use(), index(), g.expr(inner, element, size/2)), body)
	}
	low, high, step := pick(g, 0, 0, 0, 1, -1), length+pick(g, 0, 0, 1, 1, -1), pick(g, 1, 1, 1, 2, -1)
	if step < 0 {
		low, high = high-1, low-1
	}
	loop := g.counted(i, sum, integer(low), integer(high), step, tree.Simplest(sum.Type), body)
	fill := g.function(s, tree.Of(tree.Arrow, intType(), element), 1)
	return let(value(array, primitive(array.Type, "tabulate", bound(g.maybeHidden(integer(length))), fill)),
		sequence(catchAll(g.observe(loop), tree.Simplest(unitType())), g.observe(array.Use())))
}
