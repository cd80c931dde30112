package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/internal/diag"
	"basalt/internal/source"
)

func moduleNode(span source.Span, t env.ModuleType) typed.ModuleNode {
	return typed.ModuleNode{Span: span, Type: t}
}

func invalidModule(span source.Span) typed.ModuleExpr {
	return &typed.InvalidModule{ModuleNode: moduleNode(span, env.Invalid{})}
}

// moduleExpr checks a module expression. Its type is never an Alias.
func (c *checker) moduleExpr(expr ast.ModuleExpr) typed.ModuleExpr {
	defer c.restoreWarnings(c.heed(expr.Base()))
	switch expr := expr.(type) {
	case *ast.ModuleIdent:
		return c.modulePath(expr, false)
	case *ast.Structure:
		return c.structure(expr)
	case *ast.Functor:
		defer c.scope.Restore(c.scope.Mark())
		param := c.functorParam(expr.Param, c.moduleType)
		defer c.setApplicative(param != nil)()
		body := c.moduleExpr(expr.Body)
		return &typed.Functor{ModuleNode: moduleNode(expr.Span, &env.Functor{Param: param, Result: body.Module().Type}), Param: param, Body: body}
	case *ast.ModuleApply:
		return c.moduleApply(expr)
	case *ast.ModuleConstraint:
		body, t := c.moduleExpr(expr.Module), c.moduleType(expr.Type)
		c.require(c.moduleOf(body), t, diag.Errorf(headOf(expr.Module), "the module does not match its signature"))
		return &typed.ModuleConstraint{ModuleNode: moduleNode(expr.Span, t), Body: body}
	}
	return c.unpack(expr.(*ast.Unpack))
}

// headOf gives the place at which to report a module expression: of a structure, only the word struct.
func headOf(expr ast.ModuleExpr) source.Span {
	span := expr.Where()
	if _, ok := expr.(*ast.Structure); ok {
		span.End = min(span.End, span.Start+int32(len("struct")))
	}
	return span
}

func (c *checker) aliasOrModuleExpr(expr ast.ModuleExpr) typed.ModuleExpr {
	if path, ok := expr.(*ast.ModuleIdent); ok {
		return c.modulePath(path, true)
	}
	return c.moduleExpr(expr)
}

func (c *checker) modulePath(expr *ast.ModuleIdent, asAlias bool) typed.ModuleExpr {
	m := c.lookupModule(expr.Name)
	if m == nil {
		return invalidModule(expr.Span)
	}
	target := m.Resolve()
	c.noteNeed(m)
	var t env.ModuleType = &env.Alias{Target: m}
	if !asAlias || !m.IsAliasable() {
		t = c.world.Strengthen(target.Type(), target, m.IsAliasable())
	}
	return &typed.ModulePath{ModuleNode: moduleNode(expr.Span, t), Target: target}
}

// moduleOf gives a module that stands for the value of an expression.
func (c *checker) moduleOf(expr typed.ModuleExpr) *env.Module {
	switch expr := expr.(type) {
	case *typed.ModulePath:
		return expr.Target
	case *typed.Structure:
		return expr.Type.(*env.Signature).Self
	}
	return c.anonymous(expr.Module().Type)
}

// pathOf gives the module that an expression names, perhaps by applying functors; or nil.
func pathOf(expr typed.ModuleExpr) *env.Module {
	switch expr := expr.(type) {
	case *typed.ModulePath:
		return expr.Target
	case *typed.ModuleConstraint:
		return pathOf(expr.Body)
	case *typed.ModuleApply:
		if functor, arg := pathOf(expr.Functor), pathOf(expr.Arg); functor != nil && arg != nil {
			return functor.Apply(arg)
		}
	}
	return nil
}

// functorParam binds a parameter, and gives it, or nil for ().
func (c *checker) functorParam(param ast.FunctorParam, translate func(ast.ModuleType) env.ModuleType) *env.Module {
	if param.Type == nil {
		return nil
	}
	t := translate(param.Type)
	c.store.Tick()
	m := c.world.NewParameter(newMember(param.Name), t)
	c.scope.Bind(m)
	return m
}

func (c *checker) moduleApply(expr *ast.ModuleApply) typed.ModuleExpr {
	result := &typed.ModuleApply{ModuleNode: moduleNode(expr.Span, env.Invalid{}), Functor: c.moduleExpr(expr.Functor)}
	if expr.Arg != nil {
		result.Arg = c.moduleExpr(expr.Arg)
	}
	shape, name := env.Expand(result.Functor.Module().Type), functorName(expr)
	functor, ok := shape.(*env.Functor)
	literal, _ := expr.Arg.(*ast.Structure)
	switch {
	case shape == env.Invalid{}:
	case !ok && isApplication(expr.Functor):
		c.errorf(expr.Span, "%s is applied to too many arguments", name)
	case !ok:
		c.errorf(expr.Functor.Where(), "this module is not a functor, so it cannot be applied")
	case functor.Param != nil && expr.Arg == nil:
		c.report(diag.Errorf(expr.Span, "%s is applied to (), but takes a module", name).Help("the empty module is `struct end`"))
	case functor.Param != nil:
		if t := c.applyFunctor(functor, result.Arg, headOf(expr.Arg), name); c.requireAcyclicResult(t, expr.Span) {
			result.Type = t
		}
	case expr.Arg != nil && (literal == nil || len(literal.Items) > 0):
		c.errorf(expr.Arg.Where(), "%s is generative, so it can be applied only to ()", name)
	default:
		result.Arg, result.Type = nil, functor.Result
		c.requireNoFreshTypes(functor.Result, expr.Span)
	}
	return result
}

func isApplication(expr ast.ModuleExpr) bool {
	_, ok := expr.(*ast.ModuleApply)
	return ok
}

func functorName(expr ast.ModuleExpr) string {
	switch expr := expr.(type) {
	case *ast.ModuleApply:
		return functorName(expr.Functor)
	case *ast.ModuleIdent:
		return expr.Name.String()
	}
	return "the functor"
}

// applyFunctor gives the type of an application. That of a faulty one is as near as can be, to check its uses by.
func (c *checker) applyFunctor(functor *env.Functor, arg typed.ModuleExpr, at source.Span, name string) env.ModuleType {
	actual, path := c.moduleOf(arg), pathOf(arg)
	matches := c.require(actual, functor.Param.Type(), diag.Errorf(at, "the argument does not match the parameter of %s", name))
	if path != nil {
		return c.world.NewSubst().With(functor.Param, path).ModuleType(functor.Result)
	}
	t := c.world.NewSubst().With(functor.Param, actual).ModuleType(functor.Result)
	if !c.requireAcyclicResult(t, at) {
		return env.Invalid{}
	}
	result := c.world.Eliminate(t, []env.Item{actual})
	if o := result.Obstacle; o != nil && matches {
		d := diag.Errorf(at, "the result of %s mentions the %s %s, but its argument has no name", name, o.Culprit.Space(), c.itemName(o.Culprit))
		c.report(explainObstacle(d, o).Help("bind the argument first: `module Arg = ...`"))
	}
	return result.Type
}

// requireNoFreshTypes checks a module type whose types are new at each run.
func (c *checker) requireNoFreshTypes(t env.ModuleType, at source.Span) {
	if c.inApplicative && makesTypes(t) {
		c.report(diag.Errorf(at, "this makes new types each time that it runs, so it cannot be in an applicative functor").
			Help("make the enclosing functor generative, with a last parameter `()`"))
	}
}

func makesTypes(t env.ModuleType) bool {
	switch t := env.Expand(t).(type) {
	case *env.Named:
		return true
	case *env.Functor:
		return makesTypes(t.Result)
	case *env.Signature:
		return slices.ContainsFunc(t.Self.Items(), func(item env.Item) bool {
			switch item := item.(type) {
			case *env.TypeDecl:
				return !item.Abbreviates()
			case *env.Module:
				return makesTypes(item.Type())
			}
			return item.Space() == env.ModuleTypes
		})
	}
	return false
}
