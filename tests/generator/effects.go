package generator

import "basalt/tests/generator/tree"

func (g *generator) statement(s scope, size int) *expr {
	switch g.IntN(9) {
	case 0, 1, 2, 3:
		if place := g.find(s, func(t *typ) bool { return t.Kind == tree.Ref || t.Kind == tree.Array }); place != nil {
			return g.store(s, place, size)
		}
	case 4:
		return conditional(g.test(s, size/2), g.raise(s, unitType()), tree.Simplest(unitType()))
	case 5:
		if size > 2 {
			return conditional(g.test(s, size/2), g.statement(s, size/2), tree.Simplest(unitType()))
		}
	case 6:
		if size > 2 {
			return g.loop(s, unitType(), size)
		}
	case 7:
		if size > 2 {
			return g.handle(s, unitType(), size)
		}
	}
	return g.observe(g.expr(s, g.someType(s), size-1))
}

func (g *generator) store(s scope, place *expr, size int) *expr {
	contents := g.expr(s, place.Type.Args[0], size-1)
	if place.Type.Kind == tree.Ref {
		return primitive(unitType(), "store", place, contents)
	}
	return primitive(unitType(), "update", place, g.index(s), contents)
}

// aliases reads a place before and after a write through a name that may be its alias.
func (g *generator) aliases(s scope, t *typ, size int) *expr {
	placeType := tree.Of(pick(g, tree.Ref, tree.Array), g.storable(s, 1))
	place, alias := g.fresh(placeType), g.fresh(placeType)
	first := g.expr(s, placeType, 1)
	s = s.with(place)
	second := conditional(g.test(s, 2), place.Use(), g.expr(s, placeType, 1))
	read := func() *expr {
		if placeType.Kind == tree.Ref {
			return g.observe(primitive(placeType.Args[0], "load", place.Use()))
		}
		return g.observe(primitive(placeType.Args[0], "element", place.Use(), integer(1)))
	}
	before := g.fresh(unitType())
	steps := sequence(g.store(s, alias.Use(), 2), read(), g.expr(s.with(alias), t, size/2))
	return let(value(place, first), let(value(alias, second), let(value(before, read()), steps)))
}

func (g *generator) raise(s scope, t *typ) *expr {
	exception := g.recent(s.exceptions)
	return tree.New(tree.Raise, t, exception.Name, g.payload(s, exception, 1)...)
}

func (g *generator) exception(s scope) (*tree.Decl, scope) {
	d := &tree.Decl{Form: tree.Exception, Name: g.name("E")}
	if !g.oneIn(4) {
		d.Type = g.storable(s, 1)
	}
	s.exceptions = extended(s.exceptions, binding{Name: d.Name, Type: d.Type})
	return d, s
}

func (g *generator) handle(s scope, t *typ, size int) *expr {
	if size > 4 && g.oneIn(5) {
		d, inner := g.exception(s)
		return let(d, g.handle(inner, t, size-1))
	}
	return g.guarded(s, g.expr(s, t, size*2/3), size/4, g.oneIn(2))
}

// guarded gives body a handler for one exception and, if total, for all the others.
func (g *generator) guarded(s scope, body *expr, size int, total bool) *expr {
	arm := g.arm(g.recent(s.exceptions))
	arm.Body = g.expr(s.with(arm.Vars...), body.Type, size)
	for _, x := range arm.Vars {
		arm.Body = sequence(g.observe(x.Use()), arm.Body)
	}
	e := &expr{Op: tree.Handle, Type: body.Type, Args: []*expr{body}, Arms: []tree.Arm{arm}}
	if total {
		e.Arms = append(e.Arms, tree.Arm{Body: g.expr(s, body.Type, size)})
	}
	return e
}

// observe makes the output depend on e's value.
func (g *generator) observe(e *expr) *expr {
	return primitive(unitType(), "note", g.digest(e, nil))
}

// digest hashes e. Within the digest of a datatype, self is that type.
func (g *generator) digest(e *expr, self *typ) *expr {
	t := e.Type
	switch t.Kind {
	case tree.Tuple:
		x := g.fresh(t)
		hash := g.digest(field(x.Use(), len(t.Args)-1), self)
		for i := range len(t.Args) - 1 {
			if !g.oneIn(8) { // some fields must be dead, to be removed
				hash = primitive(hashType(), "mix", hash, g.digest(field(x.Use(), i), self))
			}
		}
		return let(value(x, e), hash)
	case tree.Ref:
		return g.digest(primitive(t.Args[0], "load", e), self)
	case tree.List, tree.Option, tree.Array, tree.Vector:
		x := g.fresh(t.Args[0])
		return primitive(hashType(), "digestAll", e, lambda(tree.Arrow, x, g.digest(x.Use(), self)))
	case tree.Arrow, tree.LeafArrow:
		return g.digest(apply(e, tree.Simplest(t.Args[0])), self)
	case tree.Data:
		if t == self {
			return tree.New(tree.Recur, hashType(), t.Digest().Name, e)
		}
		return tree.New(tree.Call, hashType(), t.Digest().Name, bound(integer(digestDepth)), e)
	case tree.Variable, tree.Abstract:
		return apply(t.Digest().Use(), e)
	default:
		return primitive(hashType(), "digest", e)
	}
}
