package lower

import (
	"slices"

	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
)

// tailModCons follows the attribute of that name. In a function that has it, a constructor in tail position
// evaluates last the argument that ends in a call of such a function. Making a loop of that is the optimizer's job.
type tailModCons struct {
	functions map[*env.Value]bool
	last      map[typed.Expr]bool
}

func (t *tailModCons) note(bindings []*typed.Binding) {
	for _, b := range bindings {
		if b.TailModCons {
			put(&t.functions, plainVariable(b.Pattern), true)
		}
	}
	for _, b := range bindings {
		if f, ok := b.Expr.(*typed.Function); ok && b.TailModCons {
			t.inBranches([]typed.Expr{f.Body}, f.Cases)
		}
	}
}

// endsInCall looks at an expression in tail position.
func (t *tailModCons) endsInCall(expr typed.Expr) bool {
	switch e := expr.(type) {
	case *typed.Apply:
		f, isVar := e.Func.(*typed.Var)
		return isVar && t.functions[f.Value]
	case *typed.Let:
		return t.endsInCall(e.Body)
	case *typed.LetItemIn:
		return t.endsInCall(e.Body)
	case *typed.Sequence:
		return t.endsInCall(e.Exprs[len(e.Exprs)-1])
	case *typed.If:
		return t.inBranches([]typed.Expr{e.Then, e.Else})
	case *typed.Match:
		return t.inBranches(nil, e.Cases, e.Handlers)
	case *typed.Try:
		return t.inBranches(nil, e.Handlers)
	case *typed.Construct:
		return t.inArguments(e.Args...)
	case *typed.Tuple:
		return t.inArguments(e.Elems...)
	case *typed.Variant:
		return t.inArguments(e.Arg)
	case *typed.Record:
		return t.inArguments(fieldExprs(e)...)
	case *typed.List:
		return t.inArguments(e.Tail)
	}
	return false
}

func (t *tailModCons) inBranches(branches []typed.Expr, matches ...*typed.Cases) bool {
	for _, cases := range matches {
		if cases != nil {
			branches = append(branches, mapped(cases.List, func(c *typed.Case) typed.Expr { return c.Body })...)
		}
	}
	return slices.Contains(mapped(branches, t.endsInCall), true)
}

func (t *tailModCons) inArguments(args ...typed.Expr) bool {
	for _, arg := range slices.Backward(args) {
		if t.endsInCall(arg) {
			put(&t.last, arg, true)
			return true
		}
	}
	return false
}
