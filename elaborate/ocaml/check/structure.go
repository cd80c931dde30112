package check

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/internal/diag"
)

func (c *checker) structure(tree *ast.Structure) *typed.Structure {
	defer c.scope.Restore(c.scope.Mark())
	return c.openStructure(tree)
}

// openStructure checks a structure, and leaves its names in scope.
func (c *checker) openStructure(tree *ast.Structure) *typed.Structure {
	defer c.setInSignature(false)()
	defer c.restoreWarnings(c.silenced)
	m, result := c.newMembers("structure"), &typed.Structure{}
	m.anchor = c.anchors[tree]
	for _, item := range tree.Items {
		c.store.Place = item.Where()
		result.Items = m.structureItem(item, result.Items)
	}
	result.Span, result.Exports, result.Type = tree.Span, m.self.Items(), m.finish()
	return result
}

// structureItem checks an item, and adds what is left of it to done.
func (m *members) structureItem(item ast.Item, done []typed.Item) []typed.Item {
	if _, floats := item.(*ast.AttributeItem); !floats && item.Base().Attributes != nil {
		defer m.restoreWarnings(m.heed(item.Base()))
	}
	switch item := item.(type) {
	case *ast.EvalItem:
		return append(done, &typed.EvalItem{Expr: m.evalItem(item.Expr)})
	case *ast.LetItem:
		bindings, values := m.letItem(item)
		exportAll(m, values)
		for _, value := range values {
			if isWeak(value) {
				m.weak = append(m.weak, value)
			}
		}
		return append(done, &typed.LetItem{Span: item.Span, Bindings: bindings})
	case *ast.ValueItem:
		if item.Primitive == nil {
			m.report(diag.Errorf(item.Span, "val belongs in a signature").Help("define the value with `let`"))
		}
		return append(done, &typed.ExternalItem{Value: m.valueItem(item)})
	case *ast.TypeItem:
		decls := m.typeItem(item)
		exportAll(m, decls)
		m.anchor.equate(m.store, decls)
		return append(done, &typed.TypeItem{Decls: decls})
	case *ast.ExtensionItem, *ast.ExceptionItem:
		for _, constructor := range m.extensions(item) {
			done = append(done, &typed.ExtensionItem{Constructor: constructor})
		}
	case *ast.ModuleItem:
		m.anchorModule(item.Module, m.anchor.inner(item.Name))
		binding := m.moduleBinding(item.Name, item.Module)
		m.export(binding.Module)
		return append(done, binding)
	case *ast.RecModuleItem:
		group := m.recursiveModules(item)
		for _, binding := range group.Modules {
			m.export(binding.Module)
		}
		return append(done, group)
	case *ast.AttributeItem:
		m.heed(item.Base())
	case *ast.ModuleTypeItem:
		m.export(m.moduleTypeItem(item))
	case *ast.OpenItem:
		if opening, copies := m.open(item.Module); opening != nil {
			m.hide(copies, item.Span)
			return append(done, opening)
		}
	case *ast.IncludeItem:
		body := m.moduleExpr(item.Module)
		return append(done, &typed.IncludeItem{Body: body, Bound: m.include(body.Module().Type, item.Span)})
	}
	return done
}

func (m *members) valueItem(item *ast.ValueItem) *env.Value {
	value := &env.Value{Member: newMember(item.Name), Scheme: m.valueScheme(item.Type), Primitive: item.Primitive, Library: m.unit.Library}
	if item.Primitive != nil && !m.unit.Library {
		m.checkExternal(item, value)
	}
	m.scope.Bind(value)
	m.export(value)
	return value
}

// extensions declares an exception, or the constructors of a type extension.
func (m *members) extensions(item ast.Item) (constructors []*env.Constructor) {
	if exception, ok := item.(*ast.ExceptionItem); !ok {
		constructors = m.extensionItem(item.(*ast.ExtensionItem))
	} else {
		constructors = []*env.Constructor{m.exceptionDecl(exception.Constructor)}
	}
	exportAll(m, constructors)
	return constructors
}

// moduleBinding checks module name = expr, and binds the name.
func (c *checker) moduleBinding(name ast.Name, expr ast.ModuleExpr) *typed.ModuleItem {
	c.store.Tick()
	body := c.aliasOrModuleExpr(expr)
	return &typed.ModuleItem{Module: c.declareModule(name, body.Module().Type), Body: body}
}

// open opens a module expression. It gives nothing if that is a path.
func (c *checker) open(expr ast.ModuleExpr) (*typed.IncludeItem, *env.Module) {
	if path, ok := expr.(*ast.ModuleIdent); ok {
		c.openPath(path.Name)
		return nil, nil
	}
	body := c.moduleExpr(expr)
	copies := c.spread(body.Module().Type, expr.Where(), "opened")
	return &typed.IncludeItem{Body: body, Bound: copies.Items()}, copies
}

// setApplicative sets inApplicative, and gives the function that undoes that.
func (c *checker) setApplicative(applicative bool) func() {
	outer := c.inApplicative
	c.inApplicative = applicative
	return func() { c.inApplicative = outer }
}

// letModule checks the binding of let module, and binds its name. Its types are younger than all before.
func (c *checker) letModule(name ast.Name, expr ast.ModuleExpr) *typed.ModuleItem {
	defer c.setApplicative(false)()
	return c.moduleBinding(name, expr)
}

// localOpen opens a module in an expression. It gives nil if that is a path.
func (c *checker) localOpen(expr ast.ModuleExpr) *typed.IncludeItem {
	defer c.setApplicative(false)()
	opening, _ := c.open(expr)
	return opening
}
