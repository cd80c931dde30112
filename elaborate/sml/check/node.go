package check

import (
	"basalt/elaborate/coreml"
	"basalt/elaborate/emit"
	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/types"
	"basalt/internal/origin"
)

// typed ties a new node to its type.
func typed[N coreml.Node](c *checker, t *types.Type, node N) N { return emit.Typed(c.builder, t, node) }

func (c *checker) typeOf(node coreml.Node) *types.Type { return c.builder.TypeOf(node) }

// resultOf gives the type of an expression that others must agree with.
func (c *checker) resultOf(node coreml.Node, written ast.Node) *types.Type {
	t := c.typeOf(node)
	if c.explaining && !c.store.HasOrigin(t) {
		return c.from(t, written.At())
	}
	return t
}

func (c *checker) origin(at ast.Pos) origin.ID {
	if c.options.CheckOnly {
		return 0
	}
	return c.builder.Origins.Add(c.text.Span(at), c.function)
}

// invalid stands for an expression with an error.
func (c *checker) invalid() coreml.Exp { return typed(c, c.store.Invalid, &coreml.Record{}) }

func (c *checker) unit() coreml.Exp { return typed(c, c.store.Unit, &coreml.Record{}) }

// nullary gives a use of a monomorphic constructor that takes no argument.
func (c *checker) nullary(con *modules.Value) coreml.Exp {
	return typed(c, con.Scheme.Body, &coreml.Construct{Con: con.Ref.Con()})
}

func (c *checker) negation(test coreml.Exp, at origin.ID) coreml.Exp {
	b := &c.builtins
	return typed(c, b.bool, &coreml.If{Test: test, Then: c.nullary(b.false), Else: c.nullary(b.true), Origin: at})
}

func (c *checker) tupleOf(fields []coreml.Exp, at origin.ID) coreml.Exp {
	return typed(c, c.store.Tuple(c.typesOf(fields)), &coreml.Record{Fields: fields, Origin: at})
}

func (c *checker) typesOf(exps []coreml.Exp) []*types.Type {
	list := c.store.Slice(len(exps))
	for i, exp := range exps {
		list[i] = c.typeOf(exp)
	}
	return list
}

func (c *checker) temporary(t *types.Type) coreml.VarID {
	return c.builder.NewVar("", types.Scheme{Body: t})
}

// named gives a variable for an expression's value, with its declaration.
func (c *checker) named(exp coreml.Exp) (coreml.VarID, coreml.Dec) {
	t := c.typeOf(exp)
	v := c.temporary(t)
	return v, &coreml.Val{Pat: typed(c, t, &coreml.VarPat{Var: v}), Exp: exp}
}

// discard gives the declaration that runs an expression for its effect.
func (c *checker) discard(exp coreml.Exp) coreml.Dec {
	return &coreml.Val{Pat: typed(c, c.typeOf(exp), &coreml.WildPat{}), Exp: exp}
}

func (c *checker) let(decs []coreml.Dec, body coreml.Exp) coreml.Exp {
	if len(decs) == 0 {
		return body
	}
	return typed(c, c.typeOf(body), &coreml.Let{Decs: decs, Body: body})
}

// abstract gives the function from a type that body makes of its argument.
func (c *checker) abstract(from *types.Type, at origin.ID, body func(arg coreml.Exp) coreml.Exp) *coreml.Lambda {
	param := c.temporary(from)
	return c.lambda(param, from, body(c.builder.Use(param)), at)
}

func (c *checker) lambda(param coreml.VarID, from *types.Type, body coreml.Exp, at origin.ID) *coreml.Lambda {
	return typed(c, c.store.Arrow(from, c.typeOf(body)), &coreml.Lambda{Param: param, Body: body, Origin: at})
}

// spread gives what use makes of the components of a tuple, which it builds only if it must.
func (c *checker) spread(tuple coreml.Exp, use func(parts []coreml.Exp) coreml.Exp) coreml.Exp {
	t := types.Resolve(c.typeOf(tuple))
	if t.Kind != types.Record {
		return c.invalid()
	}
	if record, ok := tuple.(*coreml.Record); ok {
		return use(record.Fields)
	}
	v, dec := c.named(tuple)
	var parts []coreml.Exp
	for i, part := range t.Args {
		parts = append(parts, typed(c, part, &coreml.Select{Record: c.builder.Use(v), Index: i}))
	}
	return c.let([]coreml.Dec{dec}, use(parts))
}
