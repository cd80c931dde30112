package generator

import "basalt/tests/generator/tree"

// expr returns an expression of type t, whose length grows with size.
func (g *generator) expr(s scope, t *typ, size int) *expr {
	if t.Kind == tree.Unit {
		return g.statement(s, size)
	}
	if size <= 1 {
		if e := g.reach(s, t); e != nil && !g.oneIn(6) {
			return e
		}
		return g.build(s, t, 0)
	}
	if size <= 3 && g.oneIn(2) {
		return g.build(s, t, size)
	}
	switch g.IntN(22) {
	case 0, 1:
		return conditional(g.test(s, size/3), g.expr(s, t, size/2), g.expr(s, t, size/3))
	case 2, 3, 4:
		return g.bind(s, t, size, g.expr(s, g.someType(s), size/3))
	case 5, 6, 7:
		return sequence(g.statement(s, size/2), g.expr(s, t, size/2))
	case 8:
		return g.handle(s, t, size)
	case 9, 10:
		return g.match(s, t, size)
	case 11, 12:
		return g.loop(s, t, size)
	case 13, 14, 15, 16:
		if e := g.someCall(s, size/3); e != nil && e.Type.Equal(t) {
			return e
		} else if e != nil {
			return g.bind(s, t, size, e)
		}
	case 17:
		if size > 6 {
			d, inner := g.functions(s, size/2, nil)
			return let(d, g.bind(inner, t, size/2, g.lastCall(inner)))
		}
	case 18:
		return pick(g, g.relatedTests, g.aliases, g.aliases)(s, t, size)
	case 19:
		return conditional(g.test(s, 2), g.expr(s, t, size-2), g.raise(s, t))
	}
	return g.build(s, t, size)
}

// bind names first, and goes on to a t. It mostly observes first, before or after the rest.
func (g *generator) bind(s scope, t *typ, size int, first *expr) *expr {
	x := g.fresh(first.Type)
	rest := g.expr(s.with(x), t, size*2/3)
	switch g.IntN(4) {
	case 0:
		rest = sequence(g.observe(x.Use()), rest)
	case 1, 2:
		result := g.fresh(t)
		rest = let(value(result, rest), sequence(g.observe(x.Use()), result.Use()))
	}
	return let(value(x, first), rest)
}

// paths returns the variables, and what can be read from them in a step or two.
func (g *generator) paths(s scope) []*expr {
	var paths []*expr
	var visit func(e *expr, steps int)
	visit = func(e *expr, steps int) {
		paths = append(paths, e)
		if steps == 0 {
			return
		}
		switch t := e.Type; t.Kind {
		case tree.Tuple:
			for i := range t.Args {
				visit(field(e, i), steps-1)
			}
		case tree.Ref:
			visit(primitive(t.Args[0], "load", e), steps-1)
		case tree.Array, tree.Vector:
			visit(primitive(t.Args[0], "element", e, g.index(s)), steps-1)
		case tree.Arrow, tree.LeafArrow:
			visit(apply(e, g.atom(s, t.Args[0])), steps-1)
		default:
		}
	}
	for _, x := range s.vars {
		visit(x.Use(), 2)
	}
	return paths
}

// find returns a path whose type is wanted, or nil.
func (g *generator) find(s scope, wanted func(*typ) bool) *expr {
	var found *expr
	for _, e := range g.paths(s) {
		if wanted(e.Type) && (found == nil || g.oneIn(3)) {
			found = e
		}
	}
	return found
}

func (g *generator) reach(s scope, t *typ) *expr { return g.find(s, t.Equal) }

// atom returns a variable or a constant.
func (g *generator) atom(s scope, t *typ) *expr {
	e := tree.Simplest(t)
	for _, x := range s.vars {
		if x.Type.Equal(t) && g.oneIn(2) {
			e = x.Use()
		}
	}
	return e
}

// index is seldom out of bounds, since few arrays are shorter than shortArray.
func (g *generator) index(s scope) *expr {
	switch g.IntN(12) {
	case 0:
		return g.atom(s, intType())
	case 1, 2, 3, 4:
		return primitive(intType(), "mod", g.atom(s, intType()), integer(shortArray))
	}
	return integer(g.IntN(shortArray))
}

// build makes a new value of type t.
func (g *generator) build(s scope, t *typ, size int) *expr {
	switch t.Kind {
	case tree.Tuple, tree.Ref, tree.Option:
		e := tree.New(tree.Build, t, "")
		if t.Kind != tree.Option || !g.oneIn(4) {
			e.Args = g.exprs(s, t.Args, size-1)
		}
		return e
	case tree.List:
		return g.list(s, t, size)
	case tree.Array, tree.Vector:
		length := pick(g, shortArray, shortArray+1, 9, longArray)
		return primitive(t, "tabulate", bound(g.maybeHidden(integer(length))),
			g.function(g.repeated(s, length), tree.Of(tree.Arrow, intType(), t.Args[0]), size-1))
	case tree.Arrow, tree.LeafArrow:
		return g.function(s, t, size)
	case tree.Data:
		variant := pick(g, t.Variants...)
		if size <= 0 && g.oneIn(2) {
			variant = t.Variants[0]
		}
		if size < -2 {
			return tree.Simplest(t)
		}
		return tree.New(tree.Construct, t, variant.Name, g.payload(s, variant, size-1)...)
	case tree.Variable, tree.Abstract:
		return g.atom(s, t)
	default:
		if size <= 1 {
			return g.literal(t)
		}
		return g.arithmetic(s, t, size)
	}
}

// exprs shares size among expressions of the types. What is left below zero is passed on, to end
// the building of recursive data.
func (g *generator) exprs(s scope, types []*typ, size int) []*expr {
	var exprs []*expr
	for _, t := range types {
		if size < 0 && (t.Kind == tree.Data || t.Kind == tree.Ref) && g.oneIn(2) {
			exprs = append(exprs, g.atom(s, t))
		} else {
			exprs = append(exprs, g.expr(s, t, size/len(types)))
		}
	}
	return exprs
}

func (g *generator) payload(s scope, variant binding, size int) []*expr {
	if variant.Type == nil {
		return nil
	}
	return g.exprs(s, []*typ{variant.Type}, size)
}

func (g *generator) function(s scope, t *typ, size int) *expr {
	x := g.fresh(t.Args[0])
	s.turns = min(s.turns, lambdaTurns)
	if t.Kind == tree.LeafArrow {
		s = s.firstOrder()
	}
	least := g.leastTurns // the callers pay for the body
	body := g.expr(s.with(x), t.Args[1], size)
	g.leastTurns = least
	return lambda(t.Kind, x, body)
}

func (g *generator) list(s scope, t *typ, size int) *expr {
	element := t.Args[0]
	if size <= 1 {
		return tree.New(tree.Build, t, "", g.exprs(s, []*typ{element, element}[:g.IntN(3)], size-1)...)
	}
	over := func(name string, from, to *typ) *expr {
		f := g.function(s, tree.Of(tree.Arrow, from, to), size/2)
		return primitive(t, name, f, g.expr(s, tree.Of(tree.List, from), size/2))
	}
	switch g.IntN(5) {
	case 0:
		return over("map", g.storable(s, 1), element)
	case 1:
		return over("filter", element, boolType())
	case 2:
		return primitive(t, pick(g, "append", "reverseOnto"), g.exprs(s, []*typ{t, t}, size)...)
	}
	return primitive(t, "cons", g.exprs(s, []*typ{element, t}, size)...)
}

// arms covers the values of t.
func (g *generator) arms(t *typ, body func(vars []binding) *expr) []tree.Arm {
	var arms []tree.Arm
	switch t.Kind {
	case tree.Option:
		arms = []tree.Arm{{}, {Vars: []binding{g.fresh(t.Args[0])}}}
	case tree.List:
		arms = []tree.Arm{{}, {Vars: []binding{g.fresh(t.Args[0]), g.fresh(t)}}}
	default:
		for _, variant := range t.Variants {
			arms = append(arms, g.arm(variant))
		}
	}
	for i := range arms {
		arms[i].Body = body(arms[i].Vars)
	}
	return arms
}

func (g *generator) arm(variant binding) tree.Arm {
	if variant.Type == nil {
		return tree.Arm{Name: variant.Name}
	}
	return tree.Arm{Name: variant.Name, Vars: []binding{g.fresh(variant.Type)}}
}

func (g *generator) match(s scope, t *typ, size int) *expr {
	subject := g.find(s, func(t *typ) bool { return t.Kind == tree.Data || t.Kind == tree.List || t.Kind == tree.Option })
	if subject == nil {
		option := tree.Of(tree.Option, g.storable(s, 1))
		subject = conditional(g.test(s, 2), g.expr(s, option, size/3), g.expr(s, option, 1))
	} else if g.oneIn(3) {
		subject = g.expr(s, subject.Type, size/3)
	}
	arms := g.arms(subject.Type, func(vars []binding) *expr { return g.expr(s.with(vars...), t, size/3) })
	return &expr{Op: tree.Match, Type: t, Args: []*expr{subject}, Arms: arms}
}
