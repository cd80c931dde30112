package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"basalt/elaborate/annotation"
	"basalt/elaborate/modules"
	"basalt/elaborate/sml/ast"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// This file records where names are defined and used, for warnUnused and -show-def-use.

// definition is a name that the program binds outside any signature.
type definition struct {
	*modules.Definition
	file       int // counts the files, in order
	warnUnused bool
}

// define gives what to put in scope for a name that is being bound.
func (c *checker) define(name ast.Name, space modules.Space, binding modules.Binding) modules.Binding {
	warn := c.annotations.Features.Has(annotation.WarnUnused)
	if !warn && !c.options.RecordUses || c.specifying > 0 || c.site.Timeless || name.Symbol == nil {
		return binding
	}
	d := modules.Define(modules.Name{Symbol: name.Symbol, Space: space}, binding, c.span(name))
	if d == nil {
		return binding
	}
	c.definitions = append(c.definitions, definition{d, len(c.code), warn})
	return d.Binding
}

// used notes that a phrase refers to a binding, and gives the binding.
func (c *checker) used(binding modules.Binding, at ast.Pos) modules.Binding {
	if d := modules.DefinitionOf(binding); d != nil && c.options.RecordUses {
		d.Uses = append(d.Uses, c.span(at))
	} else if d != nil {
		d.Forced = true
	}
	return binding
}

// forceUsed counts all of a structure as used.
func (p *Program) forceUsed(env *modules.Env) {
	if p.definitions != nil {
		modules.ForceUsed(env)
	}
}

func (p *Program) sortedDefinitions() []definition {
	slices.SortStableFunc(p.definitions, func(a, b definition) int {
		return cmp.Or(a.file-b.file, int(a.Span.Start-b.Span.Start))
	})
	return p.definitions
}

func (d definition) kind() string {
	if value, ok := d.Binding.(*modules.Value); ok {
		return [...]string{modules.Variable: "variable", modules.Constructor: "constructor", modules.Exception: "exception"}[value.Status]
	}
	return d.Name.Space.String()
}

// WarnOfUnused reports the unused names of the files that asked for it. What the whole program
// binds, its basis, counts as used.
func (p *Program) WarnOfUnused(basis *modules.Env) {
	if diag.HasErrors(p.diagnostics) { // a phrase with an error may have lost its uses
		return
	}
	p.forceUsed(basis)
	for _, d := range p.sortedDefinitions() {
		if d.warnUnused && !d.Forced && d.Uses == nil && !hasUsedConstructor(d.Binding) {
			p.diagnostics = append(p.diagnostics, diag.Warningf(d.Span, "unused %s %s", d.kind(), d.Name.Symbol.Text))
		}
	}
}

func hasUsedConstructor(binding modules.Binding) bool {
	if t, ok := binding.(*modules.Type); ok {
		for _, con := range t.Cons {
			if d := modules.DefinitionOf(t.Home.Lookup(valueName(con))); d != nil && (d.Forced || d.Uses != nil) {
				return true
			}
		}
	}
	return false
}

// DefUse gives each definition on a line, and under it the places of its uses, as MLton's -show-def-use does.
func (p *Program) DefUse() string {
	place := func(span source.Span) string {
		line, column := span.File.Position(span.Start)
		return fmt.Sprintf("%s %d.%d", span.File.Name, line, column)
	}
	c := p.newChecker(modules.NewScope(), nil, annotation.Default())
	var text strings.Builder
	for _, d := range p.sortedDefinitions() {
		text.WriteString(d.kind() + " " + d.Name.Symbol.Text + " " + place(d.Span))
		if value, ok := d.Binding.(*modules.Value); ok {
			fmt.Fprintf(&text, " %q", c.wholePrinter().Type(value.Scheme.Body))
		}
		text.WriteString("\n")
		for _, use := range slices.Compact(d.Uses) {
			text.WriteString("    " + place(use) + "\n")
		}
	}
	return text.String()
}

// wholePrinter writes types for reports, in which only an absurdly large one is cut short.
func (c *checker) wholePrinter() *types.Printer {
	printer := c.Printer()
	printer.Limit = 1 << 16
	return printer
}
