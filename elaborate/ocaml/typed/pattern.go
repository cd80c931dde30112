package typed

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
)

// Pattern is a pattern. Its Type is that of the value that it is given.
type Pattern interface {
	Base() *Node
	isPattern()
}

type (
	// AnyPat is _.
	AnyPat struct{ Node }
	// VarPat binds Value, which must also match Pattern unless that is nil. Value's scheme may be more
	// general than Type: in None as x, below a polymorphic field, or in a match of a polymorphic value.
	VarPat struct {
		Node
		Value   *env.Value
		Pattern Pattern
	}
	// ConstantPat is a literal.
	ConstantPat struct {
		Node
		Value ast.Constant
	}
	// RangePat is the characters from Low up to and including High.
	RangePat struct {
		Node
		Low, High byte
	}
	// TuplePat has two or more Elems.
	TuplePat struct {
		Node
		Elems []Pattern
	}
	// ConstructPat has a pattern for each argument that Constructor declares. An inline record is one.
	ConstructPat struct {
		Node
		Constructor *env.Constructor
		Args        []Pattern
	}
	// VariantPat is `Tag Arg. Arg may be nil.
	VariantPat struct {
		Node
		Tag string
		Arg Pattern
	}
	// RecordPat has one or more of its type's fields, in the order of their declaration.
	RecordPat struct {
		Node
		Fields []FieldPat
	}
	// ArrayPat is [| Elems |].
	ArrayPat struct {
		Node
		Elems []Pattern
	}
	// OrPat has two or more Alternatives, which all bind the same Values.
	OrPat struct {
		Node
		Alternatives []Pattern
	}
	// LazyPat is lazy Pattern.
	LazyPat struct {
		Node
		Pattern Pattern
	}
	// UnpackPat binds Module, whose path is an Ident and whose type is the package's signature.
	UnpackPat struct {
		Node
		Module *env.Module
	}
)

// FieldPat is Field = Pattern.
type FieldPat struct {
	Field   *env.Field
	Pattern Pattern
}

// Parts gives the patterns that are directly inside one.
func Parts(pattern Pattern) []Pattern {
	var only Pattern
	switch p := pattern.(type) {
	case *TuplePat:
		return p.Elems
	case *ConstructPat:
		return p.Args
	case *ArrayPat:
		return p.Elems
	case *OrPat:
		return p.Alternatives
	case *RecordPat:
		parts := make([]Pattern, len(p.Fields))
		for i, field := range p.Fields {
			parts[i] = field.Pattern
		}
		return parts
	case *VarPat:
		only = p.Pattern
	case *VariantPat:
		only = p.Arg
	case *LazyPat:
		only = p.Pattern
	}
	if only == nil {
		return nil
	}
	return []Pattern{only}
}

func (*AnyPat) isPattern()       {}
func (*VarPat) isPattern()       {}
func (*ConstantPat) isPattern()  {}
func (*RangePat) isPattern()     {}
func (*TuplePat) isPattern()     {}
func (*ConstructPat) isPattern() {}
func (*VariantPat) isPattern()   {}
func (*RecordPat) isPattern()    {}
func (*ArrayPat) isPattern()     {}
func (*OrPat) isPattern()        {}
func (*LazyPat) isPattern()      {}
func (*UnpackPat) isPattern()    {}

// TagHash gives the 31-bit number by which OCaml orders and hashes a tag.
func TagHash(name string) (hash int32) {
	for i := range len(name) {
		hash = hash*223 + int32(name[i])
	}
	return hash << 1 >> 1
}
