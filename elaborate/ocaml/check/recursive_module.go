package check

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// recursiveParts gives the signature and the body of a recursive module. Either may be nil.
func recursiveParts(item *ast.ModuleItem) (ast.ModuleType, ast.ModuleExpr) {
	if constraint, ok := item.Module.(*ast.ModuleConstraint); ok && item.Type == nil {
		return constraint.Type, constraint.Module
	}
	return item.Type, item.Module
}

// recursiveSignatures binds modules whose signatures mention each other. It reads those three times: for the
// names of their types, then for their definitions, then to check what depends on the definitions.
func (c *checker) recursiveSignatures(items []*ast.ModuleItem) []*env.Module {
	mark, errors := c.scope.Mark(), c.errors
	c.program.hasRecursion = true
	c.inRecursive++
	provisional := c.provisional
	defer func() { c.inRecursive, c.provisional = c.inRecursive-1, provisional }()
	c.store.Tick()
	group := c.bindGroup(items, nil, nil)
	for pass, translate := range []func(ast.ModuleType) env.ModuleType{c.outline, c.moduleType, c.moduleType} {
		c.provisional = provisional || pass < 2
		signatures := make([]env.ModuleType, len(items))
		for i, item := range items {
			if tree, _ := recursiveParts(item); tree != nil {
				signatures[i] = translate(tree)
			} else {
				c.report(diag.Errorf(item.Name.Span, "a recursive module needs a signature").Help("write `" + item.Name.String() + " : sig ... end = ...`"))
			}
		}
		c.scope.Restore(mark)
		group = c.bindGroup(items, group, signatures)
		if pass > 0 && c.errors == errors {
			c.checkRecursiveTypes(group, pass == 2)
		}
		if c.errors > errors {
			for _, m := range group {
				m.Define(env.Invalid{})
			}
			break
		}
	}
	return group
}

// bindGroup binds new modules, whose signatures are those given with themselves in place of the old ones.
func (c *checker) bindGroup(items []*ast.ModuleItem, old []*env.Module, signatures []env.ModuleType) []*env.Module {
	group, s := make([]*env.Module, len(items)), c.world.NewSubst()
	for i, item := range items {
		group[i] = c.world.NewParameter(newMember(item.Name), nil)
		if c.scope.Bind(group[i]); old != nil {
			s = s.With(old[i], group[i])
			group[i].DefineLazily(func() env.ModuleType { return s.ModuleType(signatures[i]) })
		}
	}
	return group
}

// outline gives a module type's modules, module types and the arities of its types, and nothing else.
func (c *checker) outline(tree ast.ModuleType) env.ModuleType {
	switch tree := tree.(type) {
	case *ast.Signature:
		defer c.scope.Restore(c.scope.Mark())
		m := c.newMembers("signature")
		for _, item := range tree.Items {
			m.outlineItem(item)
		}
		return m.finish()
	case *ast.FunctorType:
		return c.functorType(tree, c.outline)
	case *ast.With:
		t := c.outline(tree.Type)
		for _, constraint := range tree.Constraints {
			if constraint.Module != nil {
				c.lookupModule(constraint.Module)
			}
			if !constraint.Destructive || constraint.ModuleType != nil {
				continue
			}
			if d := c.newDraft(t, components(constraint.Name), spaceOf(constraint), true, source.Span{}); d != nil {
				t = c.remove(d, constraint, false)
			}
		}
		return t
	}
	return c.moduleType(tree)
}

func (m *members) outlineItem(item ast.Item) {
	switch item := item.(type) {
	case *ast.TypeItem:
		for _, tree := range item.Decls {
			decl := m.world.NewType(newMember(tree.Name), len(tree.Params))
			decl.Params = m.store.NewVars(len(tree.Params), false)
			if m.scope.Bind(decl); !item.Destructive {
				m.export(decl)
			}
		}
	case *ast.ModuleItem:
		m.export(m.declareModule(item.Name, m.outline(item.Type)))
	case *ast.RecModuleItem:
		for _, inner := range item.Modules {
			m.export(m.declareModule(inner.Name, m.outline(inner.Type)))
		}
	case *ast.ModuleTypeItem:
		m.exportUnless(item.Destructive, m.declareModuleType(item, m.outline))
	case *ast.IncludeItem:
		m.include(m.outline(item.Type), item.Span)
	case *ast.ModuleSubstItem, *ast.OpenItem:
		m.signatureItem(item)
	}
}

// typesOf adds to decls the types of a module and of those within it.
func typesOf(m *env.Module, decls []*env.TypeDecl) []*env.TypeDecl {
	if m.Resolve() != m {
		return decls
	}
	if functor, ok := m.Shape().(*env.Functor); ok && functor.Param != nil {
		return typesOf(m.Apply(functor.Param), decls)
	}
	for _, name := range m.Names() {
		switch name.Space {
		case env.Modules:
			decls = typesOf(m.Find(name).(*env.Module), decls)
		case env.Types:
			decls = append(decls, m.Find(name).(*env.TypeDecl))
		}
	}
	return decls
}

// checkRecursiveTypes checks the types of recursive modules as if they were declared together.
func (c *checker) checkRecursiveTypes(group []*env.Module, final bool) {
	defer c.endPhrase(c.beginPhrase(group[0].Span))
	var decls []*env.TypeDecl
	for _, m := range group {
		decls = typesOf(m, decls)
	}
	if !c.checkWellFounded(decls) {
		return
	}
	members := map[*types.Tycon]bool{}
	for _, decl := range decls {
		members[decl.Tycon] = true
	}
	for _, decl := range decls {
		if c.checkRegular(decl, members); final {
			c.checkReexport(decl, decl.Span)
		}
	}
}

// requireAcyclicResult is requireAcyclic for the result of a functor.
func (c *checker) requireAcyclicResult(t env.ModuleType, at source.Span) bool {
	c.program.hasFixpoint = c.program.hasFixpoint || c.inRecursive > 0
	return !c.program.hasFixpoint || c.requireAcyclic(t, at)
}

// requireAcyclic checks a module type in which something was substituted, and reports whether it is sound.
func (c *checker) requireAcyclic(t env.ModuleType, at source.Span) bool {
	if !c.program.hasRecursion {
		return true
	}
	m := c.anonymous(t)
	decls := typesOf(m, nil)
	for _, decl := range decls {
		decl.Span = at // they are copies, and the substitution is to blame
	}
	return c.checkWellFounded(mentionedTypes(m, decls))
}

// mentionedTypes adds to decls the abbreviations that the values and types of a module mention.
func mentionedTypes(m *env.Module, decls []*env.TypeDecl) []*env.TypeDecl {
	for _, item := range m.Items() {
		var parts []*types.Type
		switch item := item.(type) {
		case *env.Value:
			parts = append(parts, item.Scheme.Body)
		case *env.TypeDecl:
			parts = writtenTypes(item)
		case *env.Module:
			if item.Resolve() == item {
				decls = mentionedTypes(item, decls)
			}
		}
		for _, part := range parts {
			types.Walk(part, func(t *types.Type) bool {
				if t.Kind == types.Con && t.Tycon.Decl().Manifest != nil && env.DeclOf(t.Tycon) != nil {
					decls = append(decls, env.DeclOf(t.Tycon))
				}
				return true
			})
		}
	}
	return decls
}

// anchor is the recursive module M, or the part of one, that a structure defines. While that is checked, each
// new type t in it is taken to be M.t; matching it with its signature then proves that.
type anchor struct {
	module  *env.Module // nil if there is none
	equated *[]*env.TypeDecl
}

func (c *checker) anchorModule(expr ast.ModuleExpr, a anchor) {
	if tree, ok := expr.(*ast.Structure); ok && a.module != nil {
		if c.anchors == nil {
			c.anchors = map[*ast.Structure]anchor{}
		}
		c.anchors[tree] = a
	}
}

func (a anchor) inner(name ast.Name) anchor {
	if a.module != nil {
		a.module, _ = a.module.Find(env.Name{Space: env.Modules, Symbol: name.Symbol}).(*env.Module)
	}
	return a
}

func (a anchor) equate(store *types.Store, decls []*env.TypeDecl) {
	for i := 0; a.module != nil && i < len(decls); i++ {
		decl := decls[i]
		if outer, ok := a.module.Find(env.NameOf(decl)).(*env.TypeDecl); ok && decl.Manifest == nil && len(outer.Params) == len(decl.Params) {
			decl.Manifest, *a.equated = store.Con(outer.Tycon, decl.Params...), append(*a.equated, decl)
		}
	}
}

func (c *checker) recursiveModules(item *ast.RecModuleItem) *typed.RecModuleItem {
	group, result := c.recursiveSignatures(item.Modules), &typed.RecModuleItem{}
	for i, m := range group {
		_, body := recursiveParts(item.Modules[i])
		var equated []*env.TypeDecl
		c.anchorModule(body, anchor{m, &equated})
		silenced := c.heed(item.Modules[i].Base())
		result.Modules = append(result.Modules, &typed.ModuleItem{Module: m, Body: c.moduleExpr(body)})
		c.restoreWarnings(silenced)
		for _, decl := range equated {
			decl.Manifest = nil
		}
	}
	// A body knows its own types by two names, as t and as M.t. To see that they are one, the recursion is unrolled
	// once for each module: each round's modules have the types of the bodies, over those of the round before.
	s := c.world.NewSubst()
	for round := 0; round < len(group); round++ {
		next := c.world.NewSubst()
		for _, binding := range result.Modules {
			t := binding.Body.Module().Type
			if round > 0 {
				t = c.unrolled(binding, s)
			}
			next = next.With(binding.Module, c.standIn(binding.Module, t))
		}
		s = next
	}
	for i, binding := range result.Modules {
		_, body := recursiveParts(item.Modules[i])
		actual := c.standIn(binding.Module, c.unrolled(binding, s))
		c.require(actual, s.ModuleType(binding.Module.Type()), diag.Errorf(headOf(body), "the module does not match its signature"))
	}
	for _, m := range group {
		m.Opaque = false
	}
	return result
}

func (c *checker) unrolled(binding *typed.ModuleItem, s *env.Subst) env.ModuleType {
	return c.world.Strengthen(s.ModuleType(binding.Body.Module().Type), s.Module(binding.Module), false)
}

// standIn gives another module of the name and age of m.
func (c *checker) standIn(m *env.Module, t env.ModuleType) *env.Module {
	other := c.world.NewParameter(env.NewMember(m.Name, m.Span), t)
	other.Time = m.Time
	return other
}
