package generator

import (
	"slices"

	"basalt/tests/generator/tree"
)

// digestDepth is how far into a datatype's value the output looks. The value may be a cycle.
const digestDepth = 5

func (g *generator) program() []*tree.Decl {
	s := scope{turns: mostTurns}
	for _, name := range []string{"Overflow", "Subscript"} {
		s.exceptions = append(s.exceptions, binding{Name: name})
	}
	var decls []*tree.Decl
	add := func(d *tree.Decl, next scope) { decls, s = append(decls, d), next }
	report := func(e *expr) {
		// A handler of the program's own may raise in turn.
		e = catchAll(g.observe(e), tree.Simplest(unitType()))
		add(value(g.fresh(unitType()), sequence(e, primitive(unitType(), "report"))), s)
	}
	if g.oneIn(2) {
		t := g.datatype(s)
		s.named = extended(s.named, t)
		decls = append(decls, &tree.Decl{Form: tree.Datatype, Type: t}, g.digestOf(t))
	}
	add(g.exception(s))
	for range g.IntN(3) {
		add(g.global(s))
	}
	switch g.IntN(5) {
	case 0:
		functor, members := g.functor(s)
		add(functor, s)
		for range 2 {
			add(g.instance(s, functor, members))
			report(g.lastCall(s))
		}
	case 1:
		add(g.functions(s, 8, &typ{Kind: tree.Variable, Name: g.name("a")}))
		report(g.lastCall(s))
		report(g.lastCall(s))
	default:
		add(g.functions(s, 8, nil))
		report(g.lastCall(s))
	}
	add(g.functions(s, 14, nil))
	for range 1 + g.IntN(2) {
		report(g.lastCall(s))
	}
	if g.oneIn(2) {
		support, statement := g.idiom(s)
		decls = append(decls, support...)
		report(sequence(statement, integer(0)))
	}
	for _, x := range s.vars {
		report(x.Use())
	}
	return decls
}

// safe returns an expression that does not raise.
func (g *generator) safe(s scope, t *typ, size int) *expr {
	e := g.expr(s, t, size)
	if mayRaise(e) {
		return bound(catchAll(e, tree.Simplest(t)))
	}
	return e
}

func mayRaise(e *expr) bool {
	switch e.Op {
	case tree.Lambda, tree.Literal, tree.Var:
		return false
	case tree.Build, tree.Construct, tree.Select:
		return slices.ContainsFunc(e.Args, mayRaise)
	default:
		return e.Name != "hide"
	}
}

func (g *generator) global(s scope) (*tree.Decl, scope) {
	x := g.fresh(pick(g, g.storable(s, 2), tree.Of(pick(g, tree.Ref, tree.Ref, tree.Array), g.storable(s, 1))))
	return value(x, g.safe(s, x.Type, 1)), s.with(x)
}

func (g *generator) datatype(s scope) *typ {
	t := &typ{Kind: tree.Data, Name: g.name("t")}
	recursive := g.oneIn(2)
	for i := range pick(g, 1, 2, 2, 3, 4) {
		variant := binding{Name: g.name("C")}
		switch {
		case recursive && i == 1:
			fields := []*typ{g.storable(s, 1), pick(g, t, t, tree.Of(tree.Ref, t)), pick(g, t, g.scalar())}[:2+g.IntN(2)]
			g.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
			variant.Type = tree.Of(tree.Tuple, fields...)
		case !g.oneIn(3):
			variant.Type = g.storable(s, 1)
		}
		t.Variants = append(t.Variants, variant)
	}
	return t
}

func (g *generator) digestOf(t *typ) *tree.Decl {
	x := g.fresh(t)
	arms := g.arms(t, func(vars []binding) *expr {
		tag := tree.New(tree.Literal, hashType(), g.name(""))
		if len(vars) == 0 {
			return tag
		}
		return primitive(hashType(), "mix", tag, g.digest(vars[0].Use(), t))
	})
	return group(&tree.Function{
		Name: t.Digest().Name, Params: []binding{g.fresh(intType()), x}, Base: tree.Simplest(hashType()),
		Body: &expr{Op: tree.Match, Type: hashType(), Args: []*expr{x.Use()}, Arms: arms},
	})
}

// functor declares one with state, an exception and a function, which end the scope returned.
func (g *generator) functor(s scope) (*tree.Decl, scope) {
	formal := &typ{Kind: tree.Abstract, Name: g.name("t")}
	s.named = extended(s.named, formal, formal)
	s = s.with(formal.Witness())
	state, s := g.global(s)
	exception, s := g.exception(s)
	function, s := g.functions(s, 8, nil)
	return &tree.Decl{Form: tree.Functor, Name: g.name("F"), Type: formal, Body: []*tree.Decl{state, exception, function}}, s
}

func (g *generator) instance(s scope, functor *tree.Decl, members scope) (*tree.Decl, scope) {
	d := &tree.Decl{Form: tree.Instance, Name: g.name("M"), Functor: functor.Name, Formal: functor.Type, Type: g.storable(s, 1)}
	d.Args = g.dictionary(s, d.Type)
	export := func(name string, t *typ) binding {
		return binding{Name: d.Name + "." + name, Type: t.Substitute(d.Formal, d.Type)}
	}
	state, exception, inside := functor.Body[0], functor.Body[1], members.functions[len(members.functions)-1]
	function := export(inside.name, inside.result)
	c := callee{name: function.Name, result: function.Type, fuel: inside.fuel, cost: inside.cost}
	for _, t := range inside.params {
		c.params = append(c.params, t.Substitute(d.Formal, d.Type))
	}
	s.functions, s.exceptions = extended(s.functions, c), extended(s.exceptions, export(exception.Name, exception.Type))
	return d, s.with(export(state.Name, state.Type))
}
