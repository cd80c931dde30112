package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

func varianceText(v types.Variance) string {
	return [...]string{"unused", "covariant", "contravariant", "invariant"}[v&eitherSign]
}

// checkVariance checks that a body uses its parameters only as is promised.
func (c *checker) checkVariance(each varianceCase, promises []types.Variance, abbreviation bool) {
	given, uses := occurrences{}, map[*types.Type]int{}
	for i, param := range each.params {
		given.add(param, sureVariance(promises[i]))
		types.Walk(param, func(t *types.Type) bool { uses[t]++; return true })
	}
	for i, promised := range promises {
		param := types.Resolve(each.params[i])
		switch actual := each.body[param]; {
		case each.gadt && promised&eitherSign != eitherSign && (param.Kind != types.Var || uses[param] > 1):
			c.failf(each.span, "this constructor constrains parameter %d, which therefore cannot be %s", i+1, varianceText(promised))
		case param.Kind == types.Var && actual&^promised&eitherSign != 0:
			c.failf(each.span, "parameter %d is declared %s, but is %s", i+1, varianceText(promised), varianceText(actual))
		case abbreviation && promised&^injectivityThrough(param, each.body)&types.Injective != 0:
			c.failf(each.span, "parameter %d is declared injective, but is not", i+1)
		}
	}
	if slices.ContainsFunc(each.params, func(param *types.Type) bool { return types.Resolve(param).Kind != types.Var }) {
		c.checkInnerVariables(each, given, uses)
	}
}

// checkInnerVariables checks the variables that are inside parameters, but for where the body has them inside
// a type that the parameters determine as a whole.
func (c *checker) checkInnerVariables(each varianceCase, given occurrences, inParams map[*types.Type]int) {
	isParam := func(t *types.Type) bool {
		return slices.ContainsFunc(each.params, func(param *types.Type) bool { return types.Resolve(param) == t })
	}
	for _, part := range each.parts {
		types.Walk(part, func(t *types.Type) bool {
			if t.Kind == types.Var && inParams[t] > 0 && !isParam(t) {
				c.checkDeducible(t, each.body[t], given[t], each.span)
			}
			var whole types.Variance
			for other, v := range given {
				if isSameTree(t, other) {
					whole |= v
				}
			}
			return !t.IsGround() && (whole == 0 || !reflects(whole, each.body[t]))
		})
	}
}

// isSameTree reports whether two types are written alike. Variants must be one node.
func isSameTree(a, b *types.Type) bool {
	a, b = types.Resolve(a), types.Resolve(b)
	return a == b || a.Kind == b.Kind && (a.Kind == types.Con || a.Kind == types.Record) && a.Tycon == b.Tycon && slices.EqualFunc(a.Args, b.Args, isSameTree)
}

// reflects reports whether what is given surely varies in each way that a use may.
func reflects(given, used types.Variance) bool {
	return (used&types.MayPositive == 0 || given&types.Positive != 0) && (used&types.MayNegative == 0 || given&types.Negative != 0)
}

// checkDeducible checks a variable inside a parameter: the parameters must vary with it as the body may.
func (c *checker) checkDeducible(v *types.Type, used, given types.Variance, at source.Span) {
	switch {
	case reflects(given, used):
	case given&types.Injective == 0:
		c.fail(diag.Errorf(at, "the type variable %s cannot be deduced from the parameters of the type", c.typeText(v)).
			Help("it is only under types that are not known to be injective; declare those as `!'a t`"))
	default:
		c.failf(at, "the type variable %s is %s here, which its place in the parameters does not reflect", c.typeText(v), varianceText(used))
	}
}

func (c *checker) checkExtensionVariance(con *env.Constructor, item *ast.ExtensionItem) {
	promises := make([]types.Variance, len(item.Params))
	for i, param := range item.Params {
		promises[i] = con.Type.VarianceOf(i) & types.UnknownVariance
		if promises[i]&^promisedVariance(param)&eitherSign != 0 {
			c.failf(item.Span, "parameter %d of %s is not declared %s", i+1, item.Name, varianceText(promisedVariance(param)))
		}
	}
	c.checkVariance(constructorCase(con), promises, false)
}
