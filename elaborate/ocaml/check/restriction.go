package check

import (
	"slices"

	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

// This file has the value restriction: what may be generalized, and the types that are left weak.

// requireGeneral applies the relaxed value restriction to an expression that must have a polymorphic type.
func (c *checker) requireGeneral(e typed.Expr, scheme types.Scheme) {
	if scheme.Binder == nil || c.isValue(e) {
		return
	}
	start := c.store.Tick()
	t, instance := c.solver.Instantiate(scheme)
	c.store.Weaken(t, start-1)
	if slices.ContainsFunc(instance.Args(), func(arg *types.Type) bool { return arg.Made() < start }) {
		c.fail(diag.Errorf(e.Base().Span, "this expression may make something mutable, so it cannot have the polymorphic type %s", c.typeText(scheme.Body)).
			Help("if it is a function, write out its parameter"))
	}
}

// isValue reports whether evaluating an expression makes nothing mutable that its result could hold.
func (c *checker) isValue(tree typed.Expr) bool {
	all := func(list ...typed.Expr) bool {
		return !slices.ContainsFunc(list, func(e typed.Expr) bool { return e != nil && !c.isValue(e) })
	}
	switch e := tree.(type) {
	case *typed.Var, *typed.Literal, *typed.Format, *typed.Function, *typed.Unreachable:
		return true
	case *typed.Let:
		return !slices.ContainsFunc(e.Bindings.List, func(b *typed.Binding) bool { return b.Expansive }) && all(e.Body)
	case *typed.Apply:
		waits := e.Args[0].Expr == nil || primitiveOf(e.Func) == "%raise" && len(e.Args) == 1
		return waits && all(e.Func) && !slices.ContainsFunc(e.Args, func(arg typed.Arg) bool { return !all(arg.Expr) })
	case *typed.Match:
		return e.Handlers == nil && all(e.Subject) && !slices.ContainsFunc(e.Cases.List, func(k *typed.Case) bool { return !all(k.Guard, k.Body) })
	case *typed.Tuple:
		return all(e.Elems...)
	case *typed.Construct:
		return all(e.Args...)
	case *typed.Variant:
		return all(e.Arg)
	case *typed.List:
		return all(e.Elems...) && all(e.Tail)
	case *typed.Record:
		return all(e.From) && !slices.ContainsFunc(e.Fields, func(f typed.FieldExpr) bool { return f.Field.Mutable || !all(f.Expr) })
	case *typed.Field:
		return all(e.Record)
	case *typed.Array:
		return len(e.Elems) == 0
	case *typed.If:
		return all(e.Then, e.Else)
	case *typed.Sequence:
		return all(e.Exprs[len(e.Exprs)-1])
	case *typed.Lazy:
		return all(e.Expr)
	case *typed.Assert:
		return all(e.Cond)
	case *typed.LetItemIn:
		return c.isValueItem(e.Item) && all(e.Body)
	case *typed.Pack:
		return c.isValueModule(e.Module)
	}
	return false
}

// isValueModule reports whether running a module expression makes nothing mutable.
func (c *checker) isValueModule(expr typed.ModuleExpr) bool {
	switch expr := expr.(type) {
	case *typed.ModuleApply:
		return false
	case *typed.ModuleConstraint:
		return c.isValueModule(expr.Body)
	case *typed.Unpack:
		return c.isValue(expr.Expr)
	case *typed.Structure:
		return !slices.ContainsFunc(expr.Items, func(item typed.Item) bool { return !c.isValueItem(item) })
	}
	return true
}

func (c *checker) isValueItem(item typed.Item) bool {
	switch item := item.(type) {
	case *typed.LetItem:
		return !slices.ContainsFunc(item.Bindings.List, func(b *typed.Binding) bool { return b.Expansive })
	case *typed.ExtensionItem:
		return item.Constructor.Rebind != nil
	case *typed.ModuleItem:
		return c.isValueModule(item.Body)
	case *typed.RecModuleItem:
		return !slices.ContainsFunc(item.Modules, func(m *typed.ModuleItem) bool { return !c.isValueModule(m.Body) })
	case *typed.IncludeItem:
		return c.isValueModule(item.Body)
	}
	return true
}

func isWeak(value *env.Value) bool { return types.Unknowns(value.Scheme.Body) != nil }

// ungeneralized lists the values of a module type whose types are not wholly known.
func (c *checker) ungeneralized(t env.ModuleType) []*env.Value {
	if !slices.ContainsFunc(c.weak, isWeak) { // to look would copy every member
		return nil
	}
	return weakValues(t, nil)
}

func weakValues(t env.ModuleType, found []*env.Value) []*env.Value {
	switch t := t.(type) {
	case *env.Functor:
		return weakValues(t.Result, found)
	case *env.Signature:
		for _, item := range t.Self.Items() {
			if m, ok := item.(*env.Module); ok {
				found = weakValues(m.Type(), found)
			} else if value, ok := item.(*env.Value); ok && isWeak(value) {
				found = append(found, value)
			}
		}
	}
	return found
}

// requireGeneralized reports the weak type variables of a unit that has no interface.
func (c *checker) requireGeneralized(t env.ModuleType) {
	for _, value := range c.ungeneralized(t) {
		if !isWeak(value) {
			continue // it shares its variables with one that was reported
		}
		help := "give it a type, or hide it with an .mli file"
		if c.store.Expand(value.Scheme.Body).Kind == types.Arrow {
			help = "write out its parameter, as in `let f x = g y x`; or " + help
		}
		c.report(diag.Errorf(value.Span, "the type of %s has variables that cannot be generalized", value.Name).
			Detail("its type is %s", c.typeText(value.Scheme.Body)).
			Detail("its definition may make something mutable, so it has one type, which nothing in this file settles").Help(help))
		c.store.Invalidate(value.Scheme.Body)
	}
}
