package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/types"
)

// approximate gives the labels and annotations of a recursive function, which its own calls need before it is checked.
func (c *checker) approximate(tree ast.Expr) *types.Type {
	switch e := tree.(type) {
	case *ast.Let:
		return c.approximate(e.Body)
	case *ast.Match:
		return c.approximate(e.Cases[0].Body)
	case *ast.Try:
		return c.approximate(e.Body)
	case *ast.If:
		return c.approximate(e.Then)
	case *ast.Sequence:
		return c.approximate(e.Exprs[len(e.Exprs)-1])
	case *ast.Tuple:
		parts := c.store.Slice(len(e.Elems))
		for i, elem := range e.Elems {
			parts[i] = c.approximate(elem)
		}
		return c.store.Tuple(parts)
	case *ast.Constraint:
		return c.approximateType(e.Type)
	case *ast.Coerce:
		return c.approximateType(e.To)
	case *ast.Function:
		t := c.approximate(e.Body)
		if e.Body == nil {
			t = c.store.Arrow(c.store.NewUnknown(), c.approximate(e.Cases[0].Body))
		}
		if e.ResultTo != nil {
			t = c.approximateType(e.ResultTo)
		} else if e.Result != nil {
			t = c.approximateType(e.Result)
		}
		for _, param := range slices.Backward(e.Params) {
			if param.Pattern == nil {
				t = c.store.NewUnknown() // the annotations after it may name its type
			} else {
				arrow := c.newArrow(labelOf(param.Label))
				if constraint, ok := param.Pattern.(*ast.ConstraintPat); ok {
					written := c.approximateType(constraint.Type)
					if param.Default != nil {
						written = c.con(c.world.Option, written)
					}
					c.store.Unify(arrow.Args[0], written)
				}
				t = c.store.LabelledArrow(arrow.ArrowLabel(), arrow.Args[0], t)
			}
		}
		return t
	}
	return c.store.NewUnknown()
}

// approximateType gives the outline of an annotation, and reports nothing.
func (c *checker) approximateType(t ast.Type) *types.Type {
	switch t := t.(type) {
	case *ast.ArrowType:
		return c.store.LabelledArrow(labelOf(t.Label), c.newArrow(labelOf(t.Label)).Args[0], c.approximateType(t.Result))
	case *ast.TupleType:
		return c.store.Tuple(c.approximateTypes(t.Elems))
	case *ast.ConType:
		if decl := c.peekType(t.Name); decl != nil && decl.Tycon.Arity == len(t.Args) && !decl.IsConstrained() {
			return c.con(decl, c.approximateTypes(t.Args)...)
		}
	}
	return c.store.NewUnknown()
}

func (c *checker) approximateTypes(list []ast.Type) []*types.Type {
	all := c.store.Slice(len(list))
	for i, t := range list {
		all[i] = c.approximateType(t)
	}
	return all
}

// peekType is lookupType, but reports nothing, and applies no functor.
func (c *checker) peekType(name *ast.LongName) *env.TypeDecl {
	var peek func(space env.Space, name *ast.LongName) env.Item
	peek = func(space env.Space, name *ast.LongName) env.Item {
		if name.Prefix == nil {
			return c.find(env.Name{Space: space, Symbol: name.Symbol})
		}
		if m, ok := peek(env.Modules, name.Prefix).(*env.Module); ok && name.Arg == nil && m.Type() != nil {
			return m.Find(env.Name{Space: space, Symbol: name.Symbol})
		}
		return nil
	}
	decl, _ := peek(env.Types, name).(*env.TypeDecl)
	return decl
}
