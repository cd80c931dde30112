package generator

import "basalt/tests/generator/tree"

// idiom returns a statement in a shape that some pass waits for, and that chance seldom makes.
// Each comes both with and without the detail that forbids the optimization.
func (g *generator) idiom(s scope) (decls []*tree.Decl, statement *expr) {
	switch g.IntN(5) {
	case 0:
		return g.repeatedCall(s)
	case 1:
		return g.ownedRefs(s)
	case 2:
		return nil, g.staleLoad(s)
	}
	return nil, g.sweep(scope{exceptions: s.exceptions, turns: s.turns}, 2)
}

func load(ref *expr) *expr { return primitive(ref.Type.Args[0], "load", ref) }

func newRef(contents *expr) *expr {
	return tree.New(tree.Build, tree.Of(tree.Ref, contents.Type), "", contents)
}

func increment(ref func() *expr) *expr {
	return primitive(unitType(), "store", ref(), primitive(intType(), "add", load(ref()), integer(1)))
}

func hidden(n int) *expr { return bound(primitive(intType(), "hide", integer(n))) }

func group(f *tree.Function) *tree.Decl {
	return &tree.Decl{Form: tree.Functions, Group: []*tree.Function{f}}
}

// repeatedCall reads a fresh ref by the same call at each turn of a loop. The loop may write the
// ref, and the callee may let it escape.
func (g *generator) repeatedCall(s scope) ([]*tree.Decl, *expr) {
	cellType := tree.Of(tree.Ref, intType())
	keeper, param, cell := g.fresh(tree.Of(tree.Ref, cellType)), g.fresh(cellType), g.fresh(cellType)
	reader := &tree.Function{Name: g.name("f"), Params: []binding{g.fresh(intType()), param}, Base: g.digest(load(param.Use()), nil)}
	reader.Body = primitive(hashType(), "mix", tree.New(tree.Recur, hashType(), reader.Name, param.Use()), tree.Simplest(hashType()))
	if g.oneIn(4) {
		reader.Base = sequence(primitive(unitType(), "store", keeper.Use(), param.Use()), reader.Base)
	}
	i, sum, outer := g.fresh(intType()), g.fresh(hashType()), g.fresh(intType())
	turn := primitive(sum.Type, "mix", sum.Use(), tree.New(tree.Call, sum.Type, reader.Name, bound(integer(4)), cell.Use()))
	if g.oneIn(2) {
		late := primitive(boolType(), "equal", i.Use(), integer(g.IntN(8)))
		turn = sequence(conditional(late, increment(cell.Use), tree.Simplest(unitType())), turn)
	}
	inner := g.counted(i, sum, integer(0), integer(8), 1, tree.Simplest(sum.Type), turn)
	body := sequence(let(value(cell, newRef(g.expr(s.with(outer), intType(), 1))), g.observe(inner)), g.observe(keeper.Use()))
	return []*tree.Decl{value(keeper, newRef(newRef(integer(0)))), group(reader)},
		g.counted(outer, g.fresh(unitType()), integer(0), integer(3), 1, tree.Simplest(unitType()), body)
}

// ownedRefs links nodes that each have a ref of their own, unless one shares its neighbour's.
func (g *generator) ownedRefs(s scope) ([]*tree.Decl, *expr) {
	t := &typ{Kind: tree.Data, Name: g.name("t")}
	fields := tree.Of(tree.Tuple, g.scalar(), tree.Of(tree.Ref, intType()), t)
	t.Variants = []binding{{Name: g.name("C")}, {Name: g.name("C"), Type: fields}}
	node := func(ref, rest *expr) *expr {
		return tree.New(tree.Construct, t, t.Variants[1].Name, tree.New(tree.Build, fields, "", g.expr(s, fields.Args[0], 1), ref, rest))
	}
	i, list, chain, longer := g.fresh(intType()), g.fresh(t), g.fresh(t), g.fresh(t)
	build := g.counted(i, list, integer(0), integer(3), 1, tree.Simplest(t), node(newRef(i.Use()), list.Use()))
	onHead := func(of binding, otherwise *expr, body func(ref func() *expr) *expr) *expr {
		arms := g.arms(t, func(vars []binding) *expr {
			if len(vars) == 0 {
				return otherwise
			}
			return body(func() *expr { return field(vars[0].Use(), 1) })
		})
		return &expr{Op: tree.Match, Type: otherwise.Type, Args: []*expr{of.Use()}, Arms: arms}
	}
	extend := onHead(chain, chain.Use(), func(ref func() *expr) *expr {
		return node(pick(g, ref(), newRef(load(ref()))), chain.Use())
	})
	use := sequence(onHead(pick(g, longer, chain, chain), tree.Simplest(unitType()), increment), g.observe(longer.Use()), g.observe(chain.Use()))
	return []*tree.Decl{{Form: tree.Datatype, Type: t}, g.digestOf(t)}, let(value(chain, build), let(value(longer, extend), use))
}

// staleLoad reads a place, overwrites it, and uses what it read in one branch only.
func (g *generator) staleLoad(s scope) *expr {
	array, i, old := g.fresh(tree.Of(tree.Array, g.scalar())), g.fresh(intType()), binding{Name: g.name("x")}
	old.Type = array.Type.Args[0]
	inner := g.repeated(s, shortArray).with(i)
	use := conditional(primitive(boolType(), "less", i.Use(), hidden(2)), g.observe(old.Use()), tree.Simplest(unitType()))
	body := let(value(old, primitive(old.Type, "element", array.Use(), i.Use())),
		sequence(primitive(unitType(), "update", array.Use(), i.Use(), g.expr(inner, old.Type, 1)), use))
	loop := g.counted(i, g.fresh(unitType()), integer(0), integer(shortArray), 1, tree.Simplest(unitType()), body)
	return let(value(array, g.build(s, array.Type, 1)), sequence(loop, g.observe(array.Use())))
}
