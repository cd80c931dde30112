package check

import (
	"fmt"
	"slices"
	"strings"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/types"
)

// checkExternal checks an external of the user's, and gives it its Convention. The attributes that say how C is
// called change nothing in basalt, but obey OCaml's rules.
func (c *checker) checkExternal(item *ast.ValueItem, value *env.Value) {
	builtIn, arity := strings.HasPrefix(item.Primitive[0], "%"), arrowsOf(value.Scheme.Body)
	switch standard := c.standardValue(item.Primitive); {
	case types.Resolve(value.Scheme.Body).Kind == types.Invalid:
		return
	case arity == 0 && !builtIn:
		c.errorf(item.Type.Where(), "an external must be a function, with its arrows written out")
		return
	case standard == nil:
		c.program.hasStubs = c.program.hasStubs || !c.inSignature
	case builtIn && !c.inSignature && arity != arrowsOf(standard.Scheme.Body) && !strings.HasPrefix(item.Primitive[0], "%loc_"):
		c.errorf(item.Type.Where(), "the primitive %q takes %s", item.Primitive[0], counted(arrowsOf(standard.Scheme.Body), "argument"))
	}
	names := slices.DeleteFunc(slices.Clone(item.Primitive[1:]), func(name string) bool { return name == "noalloc" || name == "float" })
	noAlloc, floats, forms := slices.Contains(item.Primitive[1:], "noalloc"), slices.Contains(item.Primitive[1:], "float"), c.nativeForms(item, value.Scheme.Body)
	switch raw := slices.ContainsFunc(forms, func(form string) bool { return form != "" }); {
	case noAlloc && item.Attribute("noalloc") != nil:
		c.errorf(item.Span, `an external cannot have both "noalloc" and [@@noalloc]`)
	case raw && floats:
		c.errorf(item.Span, `an external cannot have both "float" and [@unboxed] or [@untagged]`)
	case raw && len(names) == 0:
		c.errorf(item.Span, "an external with [@unboxed] or [@untagged] needs a second name, for native code")
	case floats:
		forms, noAlloc = slices.Repeat([]string{"unboxed"}, len(forms)), true
	}
	value.Convention = fmt.Sprintf("%q %q %q %t", item.Primitive[0], names, forms, noAlloc || item.Attribute("noalloc") != nil)
}

// arrowsOf counts the arrows that are written out in a type.
func arrowsOf(t *types.Type) (count int) {
	for t = types.Resolve(t); t.Kind == types.Arrow; t = types.Resolve(t.Args[1]) {
		count++
	}
	return count
}

// standardValue gives the library's value that does what a primitive of OCaml's does, or nil.
func (c *checker) standardValue(names []string) *env.Value {
	if c.program.Standard == nil {
		return nil
	}
	unit, member := c.program.Standard(names)
	if m := c.libraryUnit(unit); m != nil {
		value, _ := m.Find(env.Name{Space: env.Values, Symbol: c.symbols.Intern(member)}).(*env.Value)
		return value
	}
	for _, item := range c.libraryUnit(prelude).Items() { // those that lowering writes itself
		if value, ok := item.(*env.Value); ok && slices.Equal(value.Primitive, names) && !strings.Contains(names[0], " ") {
			return value
		}
	}
	return nil
}

// nativeForms gives the attribute, if any, that applies to each argument of an external and to its result.
func (c *checker) nativeForms(item *ast.ValueItem, t *types.Type) (forms []string) {
	tree := item.Type
	if poly, ok := tree.(*ast.PolyType); ok {
		tree = poly.Body
	}
	for {
		arrow, ok := tree.(*ast.ArrowType)
		if t = types.Resolve(t); !ok || t.Kind != types.Arrow {
			return append(forms, c.nativeForm(item, tree, t))
		}
		if attributes := rawAttributes(arrow); attributes != nil {
			c.errorf(arrow.Span, "[@%s] belongs on one argument, or on the result", attributes[0])
		}
		forms, tree, t = append(forms, c.nativeForm(item, arrow.Param, t.Args[0])), arrow.Result, t.Args[1]
	}
}

func rawAttributes(tree ast.Syntax) (names []string) {
	for _, name := range []string{"unboxed", "untagged"} {
		if tree.Base().Attribute(name) != nil {
			names = append(names, name)
		}
	}
	return names
}

func (c *checker) nativeForm(item *ast.ValueItem, tree ast.Type, t *types.Type) string {
	w, attributes := c.world, append(rawAttributes(item), rawAttributes(tree)...)
	switch {
	case attributes == nil:
		return ""
	case len(attributes) > 1:
		c.errorf(tree.Where(), "this type has more than one of [@unboxed] and [@untagged]")
	case attributes[0] == "untagged" && c.immediacyOf(t) == env.Unpromised:
		c.errorf(tree.Where(), "only int and the types like it can be untagged")
	case attributes[0] == "unboxed" && !slices.Contains([]*env.TypeDecl{w.Float, w.Int32, w.Int64, w.Nativeint}, c.declOf(c.store.Reveal(t))):
		c.errorf(tree.Where(), "only float, int32, int64 and nativeint can be unboxed")
	}
	return attributes[0]
}

// externalFault says why a value is not the external that is specified, or gives "". What is an external in
// OCaml's library need not be one in basalt's, so no user's signature can tell.
func (c *checker) externalFault(own, spec *env.Value) string {
	switch {
	case spec.Primitive == nil || (own.Library || spec.Library) && (c.unit == nil || !c.unit.Library):
	case own.Primitive == nil || own.Primitive[0] != spec.Primitive[0]:
		return fmt.Sprintf("is not the external %q", spec.Primitive[0])
	case own.Convention != spec.Convention:
		return "is an external with other names, attributes or arguments"
	}
	return ""
}
