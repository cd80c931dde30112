// Package env holds what OCaml's names stand for: values, types, constructors, fields, modules and module
// types, with the scopes in which they are found. It imports elaborate/types, symbol, coreml and internal/.
//
// Each module path is one *Module, and each of its members one Item, so paths compare as pointers and
// unification needs no environment. A module gets its members by copying those of its signature, each when
// it is first wanted. An alias has no members of its own: it gives those of its target.
package env

import (
	"basalt/elaborate/symbol"
	"basalt/internal/source"
)

// Ident is one binding of a name. Idents compare as pointers.
type Ident struct {
	Name *symbol.Symbol // nil for a module that has none
	Span source.Span
	Unit bool // it names a compilation unit
}

// Path is Ident, Parent.Name or Parent(Arg).
type Path struct {
	Ident  *Ident
	Parent *Path
	Name   *symbol.Symbol
	Arg    *Path
}

func (p *Path) String() string {
	switch {
	case p.Arg != nil:
		return p.Parent.String() + "(" + p.Arg.String() + ")"
	case p.Parent != nil:
		return p.Parent.String() + "." + p.Name.Text
	case p.Ident.Name == nil:
		return "_"
	}
	return p.Ident.Name.Text
}

// Space is a namespace.
type Space uint8

// The namespaces.
const (
	Values Space = iota
	Types
	Constructors
	Fields
	Modules
	ModuleTypes
)

func (s Space) String() string {
	return [...]string{"value", "type", "constructor", "field", "module", "module type"}[s]
}

// Name is a name in a namespace.
type Name struct {
	Space  Space
	Symbol *symbol.Symbol
}

// Item is a *Value, *TypeDecl, *Constructor, *Field, *Module or *ModuleTypeDecl.
type Item interface {
	Base() *Member
	Space() Space
}

// NameOf gives the name under which an item is found.
func NameOf(item Item) Name { return Name{item.Space(), item.Base().Name} }

// Member is what every Item has.
type Member struct {
	Name  *symbol.Symbol
	Span  source.Span // of the name, where it was declared
	Path  *Path       // nil for a field, and for a constructor that is no extension
	Owner *Module     // the module, structure or signature that has it, if any
}

// NewMember gives a member whose path is a new Ident.
func NewMember(name *symbol.Symbol, span source.Span) Member {
	both := &struct {
		path  Path
		ident Ident
	}{ident: Ident{Name: name, Span: span}}
	both.path.Ident = &both.ident
	return Member{Name: name, Span: span, Path: &both.path}
}

// Base gives access to the Member of any Item.
func (m *Member) Base() *Member { return m }

// Ident gives the binding that the member's path is, or nil if the path is longer.
func (m *Member) Ident() *Ident { return m.Path.Ident }
