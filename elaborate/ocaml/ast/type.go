package ast

// Type is a type expression.
type Type interface {
	Syntax
	isType()
}

type (
	// AnyType is _.
	AnyType struct{ Node }
	// VarType is 'Name.
	VarType struct {
		Node
		Name Name
	}
	// ArrowType is Label:Param -> Result. The Param of an optional label is as written, with no option.
	ArrowType struct {
		Node
		Label         Label
		Param, Result Type
	}
	// TupleType has two or more Elems.
	TupleType struct {
		Node
		Elems []Type
	}
	// ConType is (Args) Name.
	ConType struct {
		Node
		Name *LongName
		Args []Type
	}
	// AliasType is Type as 'Name.
	AliasType struct {
		Node
		Type Type
		Name Name
	}
	// VariantType is [ Fields ], [> Fields ] if Open, or [< Fields > Present ] if Bounded.
	VariantType struct {
		Node
		Fields        []*RowField
		Open, Bounded bool
		Present       []Name
	}
	// PolyType is 'Vars. Body, with at least one variable.
	PolyType struct {
		Node
		Vars []Name
		Body Type
	}
	// PackageType is (module Name with type ... and type ...).
	PackageType struct {
		Node
		Name        *LongName
		Constraints []PackageConstraint
	}
	// OpenType is Module.(Type).
	OpenType struct {
		Node
		Module *LongName
		Type   Type
	}
)

// RowField is `Tag of Args joined by &, or the type Inherit.
type RowField struct {
	Node
	Tag      Name
	Constant bool // there is no "of", or it is followed by &
	Args     []Type
	Inherit  Type
}

// PackageConstraint is type Name = Type.
type PackageConstraint struct {
	Name *LongName
	Type Type
}

// TypeParam is a parameter of a declared type. Name.Symbol is nil for _.
type TypeParam struct {
	Name                                Name
	Covariant, Contravariant, Injective bool
}

// TypeKind says what a declaration has besides a manifest.
type TypeKind uint8

// The kinds of type declaration.
const (
	AbstractKind TypeKind = iota // nothing, or only a manifest
	VariantKind
	RecordKind
	ExtensibleKind
)

// TypeDecl is Params Name = Manifest = private representation constraint ...; any part may be absent.
type TypeDecl struct {
	Node
	Name         Name
	Params       []TypeParam
	Manifest     Type
	Private      bool
	Kind         TypeKind
	Constructors []*ConstructorDecl
	Fields       []*FieldDecl
	Constraints  []TypeConstraint
}

// TypeConstraint is constraint Left = Right.
type TypeConstraint struct {
	Node
	Left, Right Type
}

// ConstructorDecl is Name of Args, Name of { Fields }, or Name : 'Vars. Args -> Result.
// In an exception or a type extension it may be Name = Rebind.
type ConstructorDecl struct {
	Node
	Name   Name
	Vars   []Name
	Args   []Type
	Fields []*FieldDecl
	Result Type
	Rebind *LongName
}

// FieldDecl is a field of a record. Type may be a PolyType.
type FieldDecl struct {
	Node
	Name    Name
	Mutable bool
	Type    Type
}

func (*AnyType) isType()     {}
func (*VarType) isType()     {}
func (*ArrowType) isType()   {}
func (*TupleType) isType()   {}
func (*ConType) isType()     {}
func (*AliasType) isType()   {}
func (*VariantType) isType() {}
func (*PolyType) isType()    {}
func (*PackageType) isType() {}
func (*OpenType) isType()    {}
