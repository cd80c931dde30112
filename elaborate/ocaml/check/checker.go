// Package check is OCaml's static semantics: it turns parse trees into typed trees, one compilation unit
// at a time, and asks for the other units as they are named. It imports the other packages of
// elaborate/ocaml that come before lowering, and what the front ends share.
package check

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// checker checks one file.
type checker struct {
	inference // the state of expressions, patterns and type expressions

	program *Program
	unit    *Unit
	world   *env.World // with the predefined types
	store   *types.Store
	solver  *types.Solver
	symbols *symbol.Table
	scope   *env.Scope

	errors  int // how many were reported in this file
	anchors map[*ast.Structure]anchor
	uses    []*env.Module       // the units named so far
	needs   map[*env.Ident]bool // the units whose values, exceptions or modules it uses
	// inApplicative is set in the body of a functor with a parameter, outside any expression: there, two
	// runs must make the same types.
	inApplicative bool
	inSignature   bool
	inRecursive   int          // counts the enclosing signatures of recursive modules
	provisional   bool         // one of those modules is known only in outline, without its variances
	weak          []*env.Value // of the structures so far, those whose types had unknowns
}

func (c *checker) report(d diag.Diagnostic) {
	if d.Severity == diag.Error {
		c.errors++
		c.program.failed = true
	}
	c.program.options.Report(d)
}

func (c *checker) errorf(span source.Span, format string, args ...any) {
	c.report(diag.Errorf(span, format, args...))
}
