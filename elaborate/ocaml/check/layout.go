package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

// This file has the rules that come from how OCaml lays values out: [@@unboxed], [@@immediate] and flat floats.

// unboxedContent gives the one type that a declaration wraps, or nil if it has any other form.
func unboxedContent(decl *env.TypeDecl) *types.Type {
	switch {
	case len(decl.Fields) == 1 && !decl.Fields[0].Mutable:
		return decl.Fields[0].Type
	case len(decl.Constructors) != 1 || len(decl.Constructors[0].Args) != 1:
		return nil
	case decl.Constructors[0].Inline != nil:
		return unboxedContent(decl.Constructors[0].Inline)
	}
	return decl.Constructors[0].Args[0]
}

// unwrapped gives what a type's values are, once abbreviations and unboxed types are seen through.
func (c *checker) unwrapped(t *types.Type) *types.Type {
	const patience = 100 // an unboxed type may wrap itself
	for range patience {
		if t = c.store.Reveal(t); t.Kind != types.Con {
			break
		}
		decl := env.DeclOf(t.Tycon)
		if decl == nil || !decl.Unboxed || unboxedContent(decl) == nil {
			break
		}
		over := &decl.Decl
		if len(decl.Constructors) == 1 {
			over = &types.Decl{Params: types.Resolve(decl.Constructors[0].Result).Args}
		}
		t = c.store.At(over, t.Args, unboxedContent(decl))
	}
	return t
}

func (c *checker) checkUnboxed(decl *env.TypeDecl, syntax *ast.TypeDecl) {
	if syntax.Attribute("unboxed") == nil {
		return
	}
	content := unboxedContent(decl)
	switch {
	case syntax.Attribute("boxed") != nil:
		c.failf(syntax.Span, "a type cannot be both boxed and unboxed")
	case content == nil:
		c.fail(diag.Errorf(syntax.Span, "the type %s cannot be unboxed", decl.Name).
			Detail("only one constructor with one argument, or a record with one immutable field, can be"))
	case len(decl.Constructors) == 1 && c.hidesFloats(decl.Constructors[0], content):
		c.failf(syntax.Span, "the type %s cannot be unboxed, as it might hold both floats and other values", decl.Name)
	default:
		decl.Unboxed = true
	}
}

// hidesFloats reports whether a type that a constructor hides may decide whether its content is a float.
func (c *checker) hidesFloats(con *env.Constructor, content *types.Type) (hides bool) {
	t, hidden := c.unwrapped(content), existentials(con)
	if t.Kind == types.Unknown { // a GADT's equation stands between them
		t = content
	} else if t.Kind != types.Var && !c.mayBeFloat(t) {
		return false
	}
	types.Walk(t, func(part *types.Type) bool { hides = hides || slices.Contains(hidden, part); return !hides })
	return hides
}

// mayBeFloat reports whether OCaml could store values of a type flat in an array.
func (c *checker) mayBeFloat(t *types.Type) bool {
	if t = c.unwrapped(t); t.Kind != types.Con {
		return t.Kind == types.Unknown || t.Kind == types.Var
	}
	decl := t.Tycon.Decl()
	return t.Tycon == c.world.Float.Tycon || !decl.Nominal && decl.Package == nil && c.immediacyOf(t) == env.Unpromised
}

func (c *checker) checkImmediacy(decl *env.TypeDecl, syntax *ast.TypeDecl) {
	promised := env.Unpromised
	if syntax.Attribute("immediate") != nil {
		promised = env.Immediate
	} else if syntax.Attribute("immediate64") != nil {
		promised = env.Immediate64
	}
	if decl.Kind == env.Abstract && decl.Manifest == nil {
		decl.Immediacy = promised
	} else if decl.Immediacy = c.immediacyOf(c.con(decl, decl.Params...)); decl.Immediacy < promised {
		c.failf(syntax.Span, "the type %s is marked immediate, but its values are not all like int or bool", decl.Name)
	}
}

// immediacyOf says whether all the values of a type are small integers in OCaml's representation.
func (c *checker) immediacyOf(t *types.Type) env.Immediacy {
	switch t = c.unwrapped(t); t.Kind {
	case types.Variant:
		if row := t.Row(); row.Closed && !slices.ContainsFunc(row.Tags, func(tag types.Tag) bool { return !tag.Constant }) {
			return env.Immediate
		}
	case types.Con:
		decl := env.DeclOf(t.Tycon)
		if decl == nil {
			break
		}
		if decl.Kind == env.Variant && !slices.ContainsFunc(decl.Constructors, func(con *env.Constructor) bool { return len(con.Args) > 0 }) {
			return env.Immediate
		}
		return decl.Immediacy
	}
	return env.Unpromised
}
