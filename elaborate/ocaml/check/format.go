package check

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/format"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
)

// formatUnit declares the type of formats, and what their literals expand to.
const formatUnit = "Format_"

func (c *checker) isFormat(tycon *types.Tycon) bool {
	if tycon == nil || tycon.Name != "format6" {
		return false
	}
	unit := c.libraryUnit(formatUnit)
	return unit != nil && unit.Find(env.Name{Space: env.Types, Symbol: c.symbols.Intern("format6")}) == env.Item(env.DeclOf(tycon))
}

// onlyPrints reports whether a format's type is known to be of no use to Scanf: its printers take a channel,
// a buffer, a formatter or nothing.
func (c *checker) onlyPrints(formatType *types.Type) bool {
	tycon := c.store.Expand(c.store.Expand(formatType).Args[1]).Tycon
	if tycon == nil || env.DeclOf(tycon) == nil {
		return false
	}
	unit := c.program.UnitOf(env.DeclOf(tycon).Member.Owner)
	return tycon == c.world.Unit.Tycon || unit != nil && unit.Library && unit.Name != formatUnit && unit.Name != "Scanf"
}

func (c *checker) format(e *ast.Literal, expected *types.Type) typed.Expr {
	tree, fault := format.Expand(c.symbols, e.Value.Text, e.Span, c.onlyPrints(expected))
	if fault != nil {
		c.failf(fault.Span, "%s", fault.Message)
		return c.abandon(e, expected)
	}
	// The expansion sees the library's private units, and none of the program's names.
	scope, unit := c.scope, c.unit
	c.scope, c.unit = env.NewScope(), &Unit{Library: true}
	c.scope.Open(c.world.Predefined)
	expansion, t := c.infer(tree)
	c.scope, c.unit = scope, unit
	return &typed.Format{Node: c.expect("this format does not fit its use", e.Span, t, expected), Text: e.Value.Text, Expansion: expansion}
}
