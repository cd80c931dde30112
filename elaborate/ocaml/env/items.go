package env

import (
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
)

// Value is a variable, or an external if it has a Primitive.
type Value struct {
	Member
	Scheme     types.Scheme
	Primitive  []string
	Convention string // of a user's external: all that a specification must repeat
	Library    bool   // it was declared there, so whether it is an external may differ from OCaml
}

// Kind says what a type has besides a manifest.
type Kind uint8

// The kinds of type.
const (
	Abstract Kind = iota // nothing, or only a manifest
	Variant
	Record
	Extensible
)

// Immediacy is what an attribute promises about a type's values.
type Immediacy uint8

// The promises, from the weakest.
const (
	Unpromised Immediacy = iota
	Immediate64
	Immediate
)

// TypeDecl declares a type. Its parameters, manifest, privacy and variance are in Decl, where
// unification finds them.
type TypeDecl struct {
	Member
	types.Decl
	Tycon        *types.Tycon
	Kind         Kind
	Constructors []*Constructor
	Fields       []*Field
	Unboxed      bool
	Immediacy    Immediacy
	InlineOf     *Constructor    // if it is the record of C of { ... }
	PackageOf    *ModuleTypeDecl // if it makes the types (module S with ...)

	pending func()
}

// Constructor builds a variant, an exception, or a value of an extensible type.
//
// Args, Result and the Params and Fields of Inline share the variables of Binder. Those of an ordinary
// constructor are those of its type's Params.
type Constructor struct {
	Member
	Type    *TypeDecl
	Index   int // in Type.Constructors; -1 for an extension
	Binder  *types.Binder
	Args    []*types.Type // with an inline record, that one type
	Result  *types.Type
	Inline  *TypeDecl
	GADT    bool         // it was declared with a result type
	Private bool         // of an extension
	Rebind  *Constructor // of an extension, where exception A = B declares it; copies have none
}

// IsExtension reports whether the constructor is an exception, or was added with +=.
func (c *Constructor) IsExtension() bool { return c.Index < 0 }

// Field is a field of a record. Its Type is over the Params of Record.
type Field struct {
	Member
	Record  *TypeDecl
	Index   int
	Mutable bool
	Vars    []*types.Type // in which a polymorphic field is polymorphic
	Type    *types.Type
}

// Space implements Item.
func (*Value) Space() Space { return Values }

// Space implements Item.
func (*TypeDecl) Space() Space { return Types }

// Space implements Item.
func (*Constructor) Space() Space { return Constructors }

// Space implements Item.
func (*Field) Space() Space { return Fields }

// Constructor finds a constructor of the type, or gives nil.
func (d *TypeDecl) Constructor(name *symbol.Symbol) *Constructor {
	for _, c := range d.Constructors {
		if c.Name == name {
			return c
		}
	}
	return nil
}

// Field finds a field of the type, or gives nil.
func (d *TypeDecl) Field(name *symbol.Symbol) *Field {
	for _, f := range d.Fields {
		if f.Name == name {
			return f
		}
	}
	return nil
}

func (d *TypeDecl) fill() {
	if fill := d.pending; fill != nil {
		d.pending = nil
		fill()
	}
}
