package check

import (
	"fmt"
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/spelling"
)

// searchLimit bounds the errors of a file that get a search for what was meant.
const searchLimit = 100

// Each lookup gives nil if there is an error, which it reports unless it follows from an earlier one.

func (c *checker) lookupValue(name *ast.LongName) *env.Value {
	value, found := c.lookup(env.Values, name).(*env.Value)
	if found {
		c.noteNeed(value)
	}
	return value
}

func (c *checker) lookupType(name *ast.LongName) *env.TypeDecl {
	decl, _ := c.lookup(env.Types, name).(*env.TypeDecl)
	return decl
}

func (c *checker) lookupModuleType(name *ast.LongName) *env.ModuleTypeDecl {
	decl, _ := c.lookup(env.ModuleTypes, name).(*env.ModuleTypeDecl)
	return decl
}

func (c *checker) lookupModule(name *ast.LongName) *env.Module {
	if name.Arg != nil {
		return c.lookupApplication(name)
	}
	m, _ := c.lookup(env.Modules, name).(*env.Module)
	if m != nil && m.Type() == nil {
		c.report(diag.Errorf(name.Span, "the recursive module %s is used before its signature is known", name).
			Detail("the signatures of recursive modules may mention each other's types, but not their module types, nor open or include them"))
		return nil
	}
	return m
}

func (c *checker) lookupApplication(name *ast.LongName) *env.Module {
	functor, arg := c.lookupModule(name.Prefix), c.lookupModule(name.Arg)
	if functor == nil || arg == nil || functor.IsInvalid() || arg.IsInvalid() {
		return nil
	}
	shape, ok := functor.Shape().(*env.Functor)
	switch {
	case !ok:
		c.errorf(name.Prefix.Span, "%s is not a functor, so it cannot be applied", name.Prefix)
	case shape.Param == nil:
		c.errorf(name.Prefix.Span, "the functor %s is generative, so it cannot be applied in a path", name.Prefix)
	case c.require(arg, shape.Param.Type(), diag.Errorf(name.Arg.Span, "%s does not match the parameter of %s", name.Arg, name.Prefix)):
		if result := functor.Apply(arg); c.requireAcyclicResult(result.Type(), name.Span) {
			return result
		}
	}
	return nil
}

// lookupStructure finds a module that has members.
func (c *checker) lookupStructure(name *ast.LongName) *env.Module {
	m := c.lookupModule(name)
	if m == nil {
		return nil
	}
	switch shape := m.Shape().(type) {
	case *env.Signature:
		return m
	case *env.Functor:
		c.report(diag.Errorf(name.Span, "%s is a functor, so it has no members", name).
			Help(fmt.Sprintf("apply it first: `module M = %s (...)`", name)))
	case *env.Named:
		c.errorf(name.Span, "%s has the abstract module type %s, so it has no members", name, shape.Decl.Path)
	}
	return nil
}

func (c *checker) lookup(space env.Space, name *ast.LongName) env.Item {
	var item env.Item
	if name.Prefix == nil {
		item = c.find(env.Name{Space: space, Symbol: name.Symbol})
	} else if m := c.lookupStructure(name.Prefix); m == nil {
		return nil
	} else {
		item = m.Find(env.Name{Space: space, Symbol: name.Symbol})
	}
	if item == nil {
		c.unbound(space, name)
	} else if m, ok := item.(*env.Module); ok && !c.noteUse(m, name) {
		return nil
	}
	return item
}

// find gives what an unqualified name means, or nil. Units come after all that the file binds or opens.
func (c *checker) find(name env.Name) env.Item {
	item := c.scope.Find(name)
	if name.Space == env.Modules && (item == nil || c.isInPrelude(item)) {
		if unit := c.program.visibleUnit(name.Symbol.Text, c.unit); unit != nil {
			return unit.Module
		}
	}
	return item
}

// lookupConstructors gives all that a name may mean, the newest first. It reports nothing if there are just
// none, since the expected type may supply one; ok is false after an error in the name's prefix.
func (c *checker) lookupConstructors(name *ast.LongName) (found []*env.Constructor, ok bool) {
	return candidates(c, name, c.scope.Constructors, (*env.Module).Constructors)
}

// lookupFields is like lookupConstructors.
func (c *checker) lookupFields(name *ast.LongName) (found []*env.Field, ok bool) {
	return candidates(c, name, c.scope.Fields, (*env.Module).Fields)
}

func candidates[T env.Item](c *checker, name *ast.LongName, visible func(*symbol.Symbol) []T, of func(*env.Module, *symbol.Symbol) []T) ([]T, bool) {
	if name.Prefix == nil {
		return visible(name.Symbol), true
	}
	if m := c.lookupStructure(name.Prefix); m != nil {
		return of(m, name.Symbol), true
	}
	return nil, false
}

// unbound reports a name whose prefix, if it has one, is a structure.
func (c *checker) unbound(space env.Space, name *ast.LongName) {
	if name.Prefix == nil && c.scope.IsBroken() || name.Prefix != nil && c.lookupStructure(name.Prefix).IsIncomplete() {
		c.errors++ // the cause has been reported, but nothing more can be said of this item
		return
	}
	if feature := absentFeature(space, name); feature != "" {
		c.report(diag.Errorf(name.Span, "%s are not supported, so there is no %s %s", feature, space, name))
		return
	}
	d := diag.Errorf(name.Span, "unbound %s %s", space, name)
	if c.errors < searchLimit {
		d = c.suggest(d, space, name)
	}
	c.report(d)
}

func (c *checker) suggest(d diag.Diagnostic, space env.Space, name *ast.LongName) diag.Diagnostic {
	text := name.Symbol.Text
	if name.Prefix != nil {
		m := c.lookupStructure(name.Prefix)
		if near := spelling.Nearest(text, m.Spellings(space)); near != "" {
			return d.DidYouMean(name.Prefix.String() + "." + near)
		}
		return d.Help(c.hiddenBySignature(m, env.Name{Space: space, Symbol: name.Symbol}))
	}
	if other, ok := map[env.Space]env.Space{env.Modules: env.ModuleTypes, env.ModuleTypes: env.Modules, env.Constructors: env.Modules}[space]; ok {
		if c.scope.Find(env.Name{Space: other, Symbol: name.Symbol}) != nil {
			return d.Detail("%s is a %s, not a %s", text, other, space)
		}
	}
	if holder := c.holderOf(env.Name{Space: space, Symbol: name.Symbol}); holder != "" {
		return d.DidYouMean(holder + "." + text)
	}
	known := c.scope.Spellings(space)
	if space == env.Modules {
		known = append(known, c.program.options.Units...)
	}
	if near := spelling.Nearest(text, known); near != "" {
		return d.DidYouMean(near)
	}
	return d
}

// hiddenBySignature explains a name that a unit's .ml file declares and its .mli file does not.
func (c *checker) hiddenBySignature(m *env.Module, name env.Name) string {
	unit := c.program.unitOf[m.Resolve()]
	if unit == nil || unit.Library || unit.body == nil || !unit.body.Type.(*env.Signature).Self.Has(name) {
		return ""
	}
	return fmt.Sprintf("the implementation of %s has it; declare it in the .mli file too", unit.Name)
}

// holderOf names a visible module that has a member. Of units, it tries only those that are loaded, and a few
// that most programs use.
func (c *checker) holderOf(name env.Name) string {
	for _, text := range c.scope.Spellings(env.Modules) {
		m, _ := c.scope.Find(env.Name{Space: env.Modules, Symbol: c.symbols.Intern(text)}).(*env.Module)
		if m != nil && !c.isFromPrelude(m) && m.Type() != nil && m.Has(name) {
			return text
		}
	}
	for _, m := range c.uses {
		if m.Has(name) {
			return m.Name.Text
		}
	}
	common := []string{"Printf", "List", "String", "Array"}
	if i := slices.IndexFunc(common, func(text string) bool { m := c.libraryUnit(text); return m != nil && m.Has(name) }); i >= 0 {
		return common[i]
	}
	return ""
}

// typeName gives the shortest name that means a type constructor here, or its whole path.
func (c *checker) typeName(tycon *types.Tycon) string {
	decl := env.DeclOf(tycon)
	switch {
	case decl == nil:
		return tycon.Name
	case decl.PackageOf != nil:
		return c.itemName(decl.PackageOf)
	}
	return c.itemName(decl)
}

func (c *checker) itemName(item env.Item) string {
	member := item.Base()
	if m, ok := item.(*env.Module); ok && m.Functor != nil {
		return c.itemName(m.Functor) + "(" + c.itemName(m.Arg) + ")"
	}
	switch {
	case member.Name == nil:
		return "_"
	case member.Path == nil || member.Path.Ident != nil || c.scope.Find(env.NameOf(item)) == item:
		return member.Name.Text
	}
	return c.itemName(member.Owner) + "." + member.Name.Text
}
