package check

import (
	"strings"

	"basalt/elaborate/annotation"
	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/symbol"
	"basalt/internal/diag"
)

func valueName(s *symbol.Symbol) modules.Name {
	return modules.Name{Symbol: s, Space: modules.ValueSpace}
}

func force(binding modules.Binding) modules.Binding {
	if deferred, ok := binding.(*modules.Deferred); ok {
		return deferred.Force()
	}
	return binding
}

// lookupName finds an unqualified name. If it gives nil, an error has been reported.
func (c *checker) lookupName(name ast.Name, space modules.Space) modules.Binding {
	binding := c.scope.Peek(modules.Name{Symbol: name.Symbol, Space: space})
	if binding == nil && c.scope.Peek(modules.Name{}) == nil {
		c.reportUnbound(name, space)
	} else if binding = force(binding); binding == nil {
		c.errors++ // it was reported elsewhere, perhaps in an ML Basis file
	}
	return c.used(binding, name.Pos)
}

// lookup finds a name that may be qualified. If it gives nil, an error has been reported.
func (c *checker) lookup(id *ast.Ident, space modules.Space) modules.Binding {
	if id.Path == nil {
		return c.lookupName(ast.Name{Pos: id.Pos, Symbol: id.Name}, space)
	}
	env, _ := c.lookupName(ast.Name{Pos: id.Pos, Symbol: id.Path[0]}, modules.StructureSpace).(*modules.Env)
	return c.lookupIn(env, id, 1, space)
}

// lookupIn finds id in env, which stands for the first skip parts of its path.
func (c *checker) lookupIn(env *modules.Env, id *ast.Ident, skip int, space modules.Space) modules.Binding {
	for i := skip; env != nil; i++ {
		name := modules.Name{Symbol: id.Name, Space: space}
		if i < len(id.Path) {
			name = modules.Name{Symbol: id.Path[i], Space: modules.StructureSpace}
		}
		binding := c.used(env.Lookup(name), id.Pos)
		if binding == nil && !env.IsBroken() {
			owner := "the signature"
			if i > 0 {
				owner = "structure " + (&ast.Ident{Path: id.Path[:i-1], Name: id.Path[i-1]}).String()
			}
			c.Report(diag.Errorf(c.span(id), "%s has no %s %s", owner, name.Space, name.Symbol.Text).Help(c.memberAdvice(id, env, name)))
		}
		if i == len(id.Path) {
			return binding
		}
		env, _ = binding.(*modules.Env)
	}
	return nil
}

func (c *checker) lookupValue(id *ast.Ident) *modules.Value {
	value, _ := c.lookup(id, modules.ValueSpace).(*modules.Value)
	return value
}

func (c *checker) lookupType(id *ast.Ident) *modules.Type {
	t, _ := c.lookup(id, modules.TypeSpace).(*modules.Type)
	return t
}

func (c *checker) lookupStructure(id *ast.Ident) *modules.Env {
	if env, ok := c.lookup(id, modules.StructureSpace).(*modules.Env); ok {
		return env
	}
	return modules.Broken()
}

// isConstructor reports whether a pattern would not bind the name. It forces no library.
func (c *checker) isConstructor(name *symbol.Symbol) bool {
	switch binding := c.scope.Peek(valueName(name)).(type) {
	case *modules.Value:
		return binding.Status != modules.Variable
	case *modules.Deferred:
		return binding.Constructor
	}
	return false
}

// bindOnce binds a name that must not have been bound since mark.
func (c *checker) bindOnce(name ast.Name, space modules.Space, binding modules.Binding, mark modules.Mark) {
	key := modules.Name{Symbol: name.Symbol, Space: space}
	if first := c.scope.BoundSince(key, mark); first != nil && name.Symbol != nil {
		d := diag.Errorf(c.span(name), "%s %s is bound twice", space, name.Text)
		if value, ok := first.(*modules.Value); ok && value.Span.File != nil {
			d = d.With(value.Span, "it is first bound here")
		}
		c.Report(d)
	}
	c.scope.Bind(key, c.define(name, space, binding))
}

// bindTogether binds the names of a declaration with `and`, none of which is in scope for the others.
func bindTogether[T any](c *checker, binds []T, space modules.Space, elaborate func(T) (ast.Name, modules.Binding), mark modules.Mark) {
	names, bindings := make([]ast.Name, len(binds)), make([]modules.Binding, len(binds))
	for i, bind := range binds {
		names[i], bindings[i] = elaborate(bind)
	}
	for i, name := range names {
		c.bindOnce(name, space, bindings[i], mark)
	}
}

// checkBindable reports the names that no declaration or specification may bind.
func (c *checker) checkBindable(name ast.Name, status modules.Status) {
	switch name.Text {
	case "true", "false", "nil", "::", "ref", "=":
		if !c.annotations.Features.Has(annotation.SpecialIds) {
			c.errorf(name, "%s cannot be bound again", name.Text)
		}
	case "it":
		if status != modules.Variable {
			c.errorf(name, "it cannot be a constructor")
		}
	}
}

// checkDistinct reports a name that occurs twice in a list.
func (c *checker) checkDistinct(names []ast.Name, what string) {
	for i, name := range names {
		for _, earlier := range names[:i] {
			if earlier.Symbol == name.Symbol {
				c.errorf(name, "%s %s is bound twice", what, name.Text)
			}
		}
	}
}

// qualify gives the name by which the rest of the compiler knows something that is bound here.
func (c *checker) qualify(name string) string {
	if c.local {
		return name
	}
	return c.site.Prefix + name
}

// prefixLimit keeps the names in absurdly nested structures from taking quadratic space.
const prefixLimit = 200

// within gives the prefix for the components of a structure.
func within(prefix string, structure ast.Name) string {
	for len(prefix) > prefixLimit {
		_, prefix, _ = strings.Cut(prefix, ".")
	}
	return prefix + structure.Text + "."
}
