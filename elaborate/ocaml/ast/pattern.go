package ast

// Pattern is a pattern.
type Pattern interface {
	Syntax
	isPattern()
}

type (
	// AnyPat is _.
	AnyPat struct{ Node }
	// VarPat binds Name.
	VarPat struct {
		Node
		Name Name
	}
	// AliasPat is Pattern as Name.
	AliasPat struct {
		Node
		Pattern Pattern
		Name    Name
	}
	// ConstantPat is a literal.
	ConstantPat struct {
		Node
		Value Constant
	}
	// RangePat is Low .. High. They are characters, in either order.
	RangePat struct {
		Node
		Low, High byte
	}
	// TuplePat has two or more Elems.
	TuplePat struct {
		Node
		Elems []Pattern
	}
	// ConstructPat is Name (type Types) Arg. Arg may be nil; several arguments are a TuplePat.
	ConstructPat struct {
		Node
		Name  *LongName
		Types []Name
		Arg   Pattern
	}
	// VariantPat is `Tag Arg. Arg may be nil.
	VariantPat struct {
		Node
		Tag Name
		Arg Pattern
	}
	// RecordPat is { Fields }, or { Fields; _ } if Open.
	RecordPat struct {
		Node
		Fields []FieldPat
		Open   bool
	}
	// ListPat is [ Elems ], with at least one.
	ListPat struct {
		Node
		Elems []Pattern
	}
	// ArrayPat is [| Elems |].
	ArrayPat struct {
		Node
		Elems []Pattern
	}
	// OrPat has two or more Alternatives.
	OrPat struct {
		Node
		Alternatives []Pattern
	}
	// ConstraintPat is (Pattern : Type).
	ConstraintPat struct {
		Node
		Pattern Pattern
		Type    Type
	}
	// TypePat is #Name, the tags of a variant type.
	TypePat struct {
		Node
		Name *LongName
	}
	// LazyPat is lazy Pattern.
	LazyPat struct {
		Node
		Pattern Pattern
	}
	// UnpackPat is (module Name). With a package type, it is inside a ConstraintPat.
	UnpackPat struct {
		Node
		Name Name
	}
	// ExceptionPat is exception Pattern.
	ExceptionPat struct {
		Node
		Pattern Pattern
	}
	// OpenPat is Module.(Pattern).
	OpenPat struct {
		Node
		Module  *LongName
		Pattern Pattern
	}
)

// FieldPat is Name = Pattern.
type FieldPat struct {
	Name    *LongName
	Pattern Pattern
}

func (*AnyPat) isPattern()        {}
func (*VarPat) isPattern()        {}
func (*AliasPat) isPattern()      {}
func (*ConstantPat) isPattern()   {}
func (*RangePat) isPattern()      {}
func (*TuplePat) isPattern()      {}
func (*ConstructPat) isPattern()  {}
func (*VariantPat) isPattern()    {}
func (*RecordPat) isPattern()     {}
func (*ListPat) isPattern()       {}
func (*ArrayPat) isPattern()      {}
func (*OrPat) isPattern()         {}
func (*ConstraintPat) isPattern() {}
func (*TypePat) isPattern()       {}
func (*LazyPat) isPattern()       {}
func (*UnpackPat) isPattern()     {}
func (*ExceptionPat) isPattern()  {}
func (*OpenPat) isPattern()       {}
