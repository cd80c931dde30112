package check

import (
	"basalt/elaborate/coreml"
	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/types"
	"basalt/internal/prim"
)

// value gives a use of a value, which is nil if there was an error.
func (c *checker) value(value *modules.Value, at ast.Pos) coreml.Exp {
	if value == nil {
		return c.invalid()
	}
	t, instance := c.solver.Instantiate(value.Scheme)
	switch t = types.Resolve(t); {
	case c.isOperation(value):
		from, to := t.Args[0], t.Args[1]
		return c.abstract(from, c.origin(at), func(arg coreml.Exp) coreml.Exp { return c.operation(value, arg, to, at) })
	case value.Status != modules.Variable:
		return typed(c, t, &coreml.Construct{Con: value.Ref.Con()})
	case value.Intrinsic != 0:
		return c.overloaded(&c.intrinsics[value.Intrinsic], t, instance, at)
	}
	use := typed(c, t, &coreml.Use{Var: value.Ref.Var()})
	if value.Scheme.Binder != nil {
		c.builder.Instantiate(use, instance)
	}
	return use
}

// isOperation reports whether a value is a function whose application is a CoreML form of its own.
func (c *checker) isOperation(value *modules.Value) bool {
	if value.Status != modules.Variable {
		return types.Resolve(value.Scheme.Body).Kind == types.Arrow
	}
	return value.Intrinsic != 0 && c.intrinsics[value.Intrinsic].kind < operator
}

func (c *checker) operation(value *modules.Value, arg coreml.Exp, result *types.Type, at ast.Pos) coreml.Exp {
	if value.Status != modules.Variable {
		return typed(c, result, &coreml.Construct{Con: value.Ref.Con(), Fields: []coreml.Exp{arg}, Origin: c.origin(at)})
	}
	kind, ref := c.intrinsics[value.Intrinsic].kind, c.builtins.refCon.Ref.Con()
	if kind == dereference {
		return typed(c, result, &coreml.GetField{Object: arg, Con: ref})
	}
	return c.spread(arg, func(operands []coreml.Exp) coreml.Exp {
		if kind == assign {
			return typed(c, result, &coreml.SetField{Object: operands[0], Con: ref, Value: operands[1]})
		}
		test := typed(c, result, &coreml.Prim{Op: prim.Equal, Args: operands, Origin: c.origin(at)})
		if kind == notEqual {
			return c.negation(test, test.Origin)
		}
		return test
	})
}

func (c *checker) app(app *ast.App) coreml.Exp {
	var function coreml.Exp
	switch head := c.unparenthesized(app.Func).(type) {
	case *ast.Selector:
		c.expansions++
		return c.selection(head, c.exp(app.Arg), app.Pos)
	case *ast.Ident:
		value := c.lookupValue(head)
		if value != nil && c.isOperation(value) {
			return c.appliedOperation(value, head, app)
		}
		function = c.value(value, head.Pos)
	default:
		function = c.exp(head)
	}
	if !c.isConstrainedConstructor(app.Func) {
		c.expansions++
	}
	arg := c.exp(app.Arg)
	return typed(c, c.resultType(app, c.typeOf(function), c.typeOf(arg)), &coreml.App{Func: function, Arg: arg, Origin: c.origin(app.Pos)})
}

// isConstrainedConstructor reports whether exp is as in `(SOME : t)`, whose application may be a value.
func (c *checker) isConstrainedConstructor(exp ast.Exp) bool {
	constrained, ok := exp.(*ast.Typed)
	if !ok {
		return false
	}
	id, ok := c.unparenthesized(constrained.Exp).(*ast.Ident)
	if !ok {
		return c.isConstrainedConstructor(constrained.Exp)
	}
	reported := len(c.reported)
	value := c.lookupValue(id)
	c.reported = c.reported[:reported] // elaborating exp has said it all
	return value != nil && value.Status != modules.Variable && id.Name.Text != "ref"
}

func (c *checker) unparenthesized(exp ast.Exp) ast.Exp {
	if flat, ok := exp.(*ast.Flat); ok && len(flat.Items) == 1 {
		if operator, _ := c.infixOf(flat.Items[0]); operator == nil {
			return flat.Items[0]
		}
	}
	return exp
}

func (c *checker) appliedOperation(value *modules.Value, name *ast.Ident, app *ast.App) coreml.Exp {
	if value == c.builtins.cons {
		if list := c.consChain(name, app); list != nil {
			return list
		}
	}
	// No other constructor can be named ref, and this one may come through a functor's parameter.
	if value.Status == modules.Variable || name.Name.Text == "ref" {
		c.expansions++
	}
	t, _ := c.solver.Instantiate(value.Scheme)
	arg := c.exp(app.Arg)
	result := c.resultType(app, t, c.typeOf(arg))
	if result == c.store.Invalid {
		return c.invalid()
	}
	return c.operation(value, arg, result, app.Pos)
}

// consChain elaborates `a :: b :: ... :: tail` without recursion. It gives nil for a single cell.
func (c *checker) consChain(cons *ast.Ident, app *ast.App) coreml.Exp {
	var heads []ast.Exp
	var tail ast.Exp = app
	for {
		cell, ok := tail.(*ast.App)
		if !ok {
			break
		}
		id, _ := cell.Func.(*ast.Ident)
		pair, _ := cell.Arg.(*ast.Tuple)
		if id == nil || id.Name != cons.Name || id.Path != nil || pair == nil || len(pair.Elements) != 2 {
			break
		}
		heads, tail = append(heads, pair.Elements[0]), pair.Elements[1]
	}
	if len(heads) < 2 {
		return nil
	}
	elements, element := c.elements(heads)
	t := c.store.Con(c.builtins.list, element)
	rest := c.expAt(tail, t, "the last operand of :: must be a list of the others")
	return typed(c, t, &coreml.List{Cons: c.builtins.cons.Ref.Con(), Elements: elements, Tail: rest, Origin: c.origin(app.Pos)})
}

// resultType checks an application, and gives its type.
func (c *checker) resultType(app *ast.App, function, arg *types.Type) *types.Type {
	switch function = types.Resolve(function); {
	case function.Kind == types.Invalid:
		c.store.Invalidate(arg)
	case function.Kind == types.Arrow:
		from, to := function.Args[0], function.Args[1]
		clash := c.unifyAt(from, arg, app.Pos)
		if clash == nil {
			return to
		}
		c.Report(c.wrongArgument(app, function, arg, clash))
	case function.Kind == types.Unknown && function.Class == 0:
		result := c.store.NewUnknown()
		if c.unify(c.store.Arrow(arg, result), function, app.Pos, complaint{"this application has no type", "needs", "but has"}) {
			return result
		}
	default:
		c.reportNotFunction(app, function)
	}
	return c.store.Invalid
}
