package check

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/internal/diag"
)

func (c *checker) moduleType(tree ast.ModuleType) env.ModuleType {
	switch tree := tree.(type) {
	case *ast.ModuleTypeIdent:
		if decl := c.lookupModuleType(tree.Name); decl != nil {
			return &env.Named{Decl: decl}
		}
	case *ast.Signature:
		return c.signature(tree)
	case *ast.FunctorType:
		return c.functorType(tree, c.moduleType)
	case *ast.With:
		t := c.moduleType(tree.Type)
		for _, constraint := range tree.Constraints {
			t = c.constrain(t, constraint)
		}
		return t
	case *ast.TypeOf:
		return c.moduleTypeOf(tree)
	case *ast.AliasModuleType:
		m := c.lookupModule(tree.Name)
		if m != nil && m.IsAliasable() && m.Resolve().IsAliasable() {
			return &env.Alias{Target: m}
		}
		if m != nil {
			c.report(diag.Errorf(tree.Span, "%s is of a functor's parameter or a recursive module, so it can have no alias", tree.Name).
				Help("write `: module type of " + tree.Name.String() + "`"))
		}
	}
	return env.Invalid{}
}

func (c *checker) functorType(tree *ast.FunctorType, translate func(ast.ModuleType) env.ModuleType) env.ModuleType {
	defer c.scope.Restore(c.scope.Mark())
	param := c.functorParam(tree.Param, translate)
	return &env.Functor{Param: param, Result: translate(tree.Result)}
}

func (c *checker) moduleTypeOf(tree *ast.TypeOf) env.ModuleType {
	defer c.setApplicative(false)()
	var t env.ModuleType = env.Invalid{}
	errors := c.errors
	if path, ok := tree.Module.(*ast.ModuleIdent); !ok {
		t = c.moduleExpr(tree.Module).Module().Type
	} else if m := c.lookupModule(path.Name); m != nil {
		if t = m.Type(); c.isThroughAlias(path.Name) {
			t = c.world.Strengthen(m.Resolve().Type(), m.Resolve(), false)
		}
	}
	if weak := c.ungeneralized(t); weak != nil && c.errors == errors {
		c.report(diag.Errorf(tree.Span, "the type of this module has variables that cannot be generalized").
			With(weak[0].Span, "%s has type %s", weak[0].Name, c.typeText(weak[0].Scheme.Body)))
	}
	if tree.Attribute("remove_aliases") != nil || tree.Module.Base().Attribute("remove_aliases") != nil {
		return c.withoutAliases(t)
	}
	return t
}

// isThroughAlias reports whether a valid name of a module has an alias in it. To users, the library's units
// are aliases in Stdlib.
func (c *checker) isThroughAlias(name *ast.LongName) bool {
	m := c.lookupModule(name)
	if unit := c.program.unitOf[m]; m.Resolve() != m || unit != nil && unit.Library && unit.Name != prelude && !c.unit.Library {
		return true
	}
	return name.Prefix != nil && name.Arg == nil && c.isThroughAlias(name.Prefix)
}

// withoutAliases puts the type of its target for each alias in a signature.
func (c *checker) withoutAliases(t env.ModuleType) env.ModuleType {
	if alias, ok := t.(*env.Alias); ok {
		t = c.world.Strengthen(alias.Target.Resolve().Type(), alias.Target.Resolve(), false)
	}
	signature, ok := t.(*env.Signature)
	if !ok {
		return t
	}
	self := c.world.Instance(signature)
	for _, name := range self.Names() {
		if name.Space == env.Modules {
			m := self.Find(name).(*env.Module)
			m.Define(c.withoutAliases(m.Type()))
		}
	}
	return self.Type()
}

func (c *checker) signature(tree *ast.Signature) env.ModuleType {
	defer c.scope.Restore(c.scope.Mark())
	defer c.setInSignature(true)()
	m := c.newMembers("signature")
	for _, item := range tree.Items {
		c.store.Place = item.Where()
		m.signatureItem(item)
	}
	return m.finish()
}

// setInSignature sets inSignature, and gives the function that undoes that.
func (c *checker) setInSignature(inside bool) func() {
	outer := c.inSignature
	c.inSignature = inside
	return func() { c.inSignature = outer }
}

func (m *members) signatureItem(item ast.Item) {
	switch item := item.(type) {
	case *ast.ValueItem:
		m.valueItem(item)
	case *ast.TypeItem:
		for i, decl := range m.typeItem(item) {
			if item.Destructive && (decl.Kind != env.Abstract || !decl.Abbreviates()) {
				m.errorf(item.Decls[i].Span, "only a plain abbreviation can follow :=")
			} else if item.Destructive {
				m.requireReplaceable(decl, item.Decls[i].Span)
			}
			m.exportUnless(item.Destructive, decl)
		}
	case *ast.ExtensionItem, *ast.ExceptionItem:
		m.extensions(item)
	case *ast.ModuleItem:
		m.export(m.declareModule(item.Name, m.moduleType(item.Type)))
	case *ast.RecModuleItem:
		for _, module := range m.recursiveSignatures(item.Modules) {
			module.Opaque = false
			m.export(module)
		}
	case *ast.ModuleSubstItem:
		m.exportUnless(true, m.declareModule(item.Name, m.aliasOf(item.Module)))
	case *ast.ModuleTypeItem:
		m.exportUnless(item.Destructive, m.moduleTypeItem(item))
	case *ast.OpenItem:
		m.open(item.Module)
	case *ast.IncludeItem:
		m.include(m.moduleType(item.Type), item.Span)
	}
}

// exportUnless exports an item, or if it is a local substitution, has its definition put in its place.
func (m *members) exportUnless(substituted bool, item env.Item) {
	if substituted {
		m.hide(item, item.Base().Span)
	} else {
		m.export(item)
	}
}

func (c *checker) aliasOf(name *ast.LongName) env.ModuleType {
	if m := c.lookupModule(name); m != nil {
		return &env.Alias{Target: m}
	}
	return env.Invalid{}
}

func (c *checker) declareModule(name ast.Name, t env.ModuleType) *env.Module {
	c.store.Tick()
	m := c.world.NewModule(newMember(name), t)
	c.scope.Bind(m)
	return m
}

func (c *checker) moduleTypeItem(item *ast.ModuleTypeItem) *env.ModuleTypeDecl {
	return c.declareModuleType(item, c.moduleType)
}

func (c *checker) declareModuleType(item *ast.ModuleTypeItem, translate func(ast.ModuleType) env.ModuleType) *env.ModuleTypeDecl {
	decl := &env.ModuleTypeDecl{Member: newMember(item.Name)}
	if item.Type != nil {
		decl.Define(translate(item.Type))
	}
	decl.Time = c.store.Tick()
	c.scope.Bind(decl)
	return decl
}
