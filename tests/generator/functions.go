package generator

import (
	"slices"

	"basalt/tests/generator/tree"
)

// functions declares one function or a recursive group, polymorphic in formal unless that is nil.
func (g *generator) functions(outer scope, size int, formal *typ) (*tree.Decl, scope) {
	s := outer
	var dictionary []binding
	c := callee{formal: formal}
	if formal != nil {
		dictionary = []binding{formal.Witness(), formal.Digest()}
		s.named = extended(s.named, formal, formal)
		c.params = []*typ{formal}
	}
	for range 1 + g.IntN(2) {
		c.params = append(c.params, g.someType(s))
	}
	c.result = pick(g, g.someType(s), g.someType(s), g.scalar())
	members, branching := 1, g.oneIn(5)
	leastOutside := g.leastTurns
	g.leastTurns = s.turns
	if formal == nil && s.turns >= 32 && !g.oneIn(3) {
		members, c.fuel = pick(g, 1, 1, 1, 2, 3), min(pick(g, 3, 6, 30, 300, 5000), s.turns/2)
		turns := c.fuel
		if branching {
			c.fuel, turns = 4, 32
		}
		s = g.repeated(s, turns)
		// A function made anew at each level could call that of the last level twice.
		if c.result.Kind == tree.Arrow || g.oneIn(3) {
			c.result = g.linkedType(s)
		}
	}
	d := &tree.Decl{Form: tree.Functions, Type: formal}
	for range members {
		d.Group = append(d.Group, &tree.Function{Name: g.name("f"), Curried: g.oneIn(3)})
	}
	for i, f := range d.Group {
		f.Params = slices.Clone(dictionary)
		if c.fuel > 0 {
			f.Params = append(f.Params, g.fresh(intType()))
		}
		for _, t := range c.params {
			f.Params = append(f.Params, g.fresh(t))
		}
		inner := s.with(f.Params...)
		if c.fuel == 0 {
			f.Body = g.expr(inner, c.result, size)
			continue
		}
		f.Base = g.expr(inner, c.result, 2)
		if g.oneIn(6) {
			f.Base = conditional(g.test(inner, 2), g.raise(inner, c.result), f.Base)
		}
		c.name = d.Group[(i+1)%members].Name
		f.Body = g.recursion(inner, c, f.Params[1:], branching, size/members)
	}
	c.name, c.cost = d.Group[0].Name, max(outer.turns/max(g.leastTurns, 1), 1)
	g.leastTurns = leastOutside
	outer.functions = extended(outer.functions, c)
	return d, outer
}

func (g *generator) linkedType(s scope) *typ {
	if len(s.named) > 0 && g.oneIn(2) {
		return pick(g, s.named...)
	}
	return tree.Of(tree.List, g.storable(s, 1))
}

// recursion returns a body that calls next once on each path, or twice if it is branching.
func (g *generator) recursion(s scope, next callee, params []binding, branching bool, size int) *expr {
	t := next.result
	recur := func(s scope) *expr {
		args := g.exprs(s, next.params, size/3)
		for i, x := range params {
			if x.Type.Kind == tree.Arrow {
				args[i] = pick(g, x.Use(), g.wrap(s, x))
			}
		}
		return tree.New(tree.Recur, t, next.name, args...)
	}
	if branching {
		left := g.fresh(t)
		return let(value(left, recur(s)), g.bind(s.with(left), t, size/2, recur(s)))
	}
	step := func() *expr {
		if e := g.underConstructor(s, t, recur(s), size/3); e != nil && !g.oneIn(4) {
			return e
		}
		switch g.IntN(5) {
		case 0:
			return g.bind(s, t, size/2, recur(s))
		case 1:
			return g.guarded(s, recur(s), size/4, g.oneIn(2))
		case 2:
			x := g.fresh(g.someType(s))
			return let(value(x, g.expr(s, x.Type, size/3)), recur(s.with(x)))
		}
		return recur(s)
	}
	switch g.IntN(3) {
	case 0:
		return conditional(g.test(s, 2), step(), step())
	case 1:
		return sequence(g.statement(s, size/3), step())
	}
	return step()
}

// underConstructor returns a t that holds rest, or nil if there is none.
func (g *generator) underConstructor(s scope, t *typ, rest *expr, size int) *expr {
	if t.Kind == tree.List {
		return primitive(t, "cons", g.expr(s, t.Args[0], size), rest)
	}
	for _, variant := range t.Variants {
		if variant.Type == nil || variant.Type.Kind != tree.Tuple {
			continue
		}
		if at := slices.IndexFunc(variant.Type.Args, t.Equal); at >= 0 {
			fields := g.exprs(s, variant.Type.Args, size)
			fields[at] = rest
			return tree.New(tree.Construct, t, variant.Name, tree.New(tree.Build, variant.Type, "", fields...))
		}
	}
	return nil
}

// someCall calls an affordable function, or returns nil.
func (g *generator) someCall(s scope, size int) *expr {
	affordable := slices.DeleteFunc(slices.Clone(s.functions), func(c callee) bool { return c.cost > s.turns })
	if len(affordable) == 0 {
		return nil
	}
	return g.call(s, pick(g, affordable...), size)
}

func (g *generator) lastCall(s scope) *expr { return g.call(s, s.functions[len(s.functions)-1], 2) }

func (g *generator) call(s scope, c callee, size int) *expr {
	g.repeated(s, c.cost)
	var args []*expr
	var actual *typ
	if c.formal != nil {
		actual = g.storable(s, 1)
		args = g.dictionary(s, actual)
	}
	if c.fuel > 0 {
		args = append(args, bound(g.maybeHidden(integer(c.fuel-g.IntN(2)))))
	}
	for _, t := range c.params {
		args = append(args, g.expr(s, t.Substitute(c.formal, actual), size/len(c.params)))
	}
	return tree.New(tree.Call, c.result.Substitute(c.formal, actual), c.name, args...)
}

// dictionary returns a witness and a digest for t.
func (g *generator) dictionary(s scope, t *typ) []*expr {
	x := g.fresh(t)
	return []*expr{g.safe(s, t, 1), lambda(tree.LeafArrow, x, g.digest(x.Use(), nil))}
}

// wrap returns a function that calls f once, so that a chain of them takes linear time.
func (g *generator) wrap(s scope, f binding) *expr {
	x := g.fresh(f.Type.Args[0])
	s.turns = 1
	arg := x.Use()
	if x.Type.Kind < tree.Tuple {
		arg = g.expr(s.firstOrder().with(x), x.Type, 2)
	}
	return lambda(tree.Arrow, x, apply(f.Use(), arg))
}
