package ast

// ModuleExpr is a module expression.
type ModuleExpr interface {
	Syntax
	isModuleExpr()
}

type (
	// ModuleIdent is the name of a module.
	ModuleIdent struct {
		Node
		Name *LongName
	}
	// Structure is struct Items end, or a whole .ml file.
	Structure struct {
		Node
		Items []Item
	}
	// Functor is functor (Param) -> Body.
	Functor struct {
		Node
		Param FunctorParam
		Body  ModuleExpr
	}
	// ModuleApply is Functor (Arg), or Functor () if Arg is nil.
	ModuleApply struct {
		Node
		Functor, Arg ModuleExpr
	}
	// ModuleConstraint is (Module : Type).
	ModuleConstraint struct {
		Node
		Module ModuleExpr
		Type   ModuleType
	}
	// Unpack is (val Expr). A package type is a Constraint or Coerce in Expr.
	Unpack struct {
		Node
		Expr Expr
	}
)

// FunctorParam is (Name : Type), or () if Type is nil.
type FunctorParam struct {
	Name Name
	Type ModuleType
}

// ModuleType is a module type expression.
type ModuleType interface {
	Syntax
	isModuleType()
}

type (
	// ModuleTypeIdent is the name of a module type.
	ModuleTypeIdent struct {
		Node
		Name *LongName
	}
	// Signature is sig Items end, or a whole .mli file.
	Signature struct {
		Node
		Items []Item
	}
	// FunctorType is functor (Param) -> Result.
	FunctorType struct {
		Node
		Param  FunctorParam
		Result ModuleType
	}
	// With is Type with Constraints.
	With struct {
		Node
		Type        ModuleType
		Constraints []*WithConstraint
	}
	// TypeOf is module type of Module.
	TypeOf struct {
		Node
		Module ModuleExpr
	}
	// AliasModuleType is what the specification module M = Name gives M.
	AliasModuleType struct {
		Node
		Name *LongName
	}
)

// WithConstraint is type Name = Type, module Name = Module or module type Name = ModuleType: one is set.
type WithConstraint struct {
	Node
	Name        *LongName
	Destructive bool // := in place of =
	Type        *TypeDecl
	Module      *LongName
	ModuleType  ModuleType
}

// Item is a part of a structure or of a signature. Each kind says where it may be.
type Item interface {
	Syntax
	isItem()
}

type (
	// EvalItem is an expression in a structure.
	EvalItem struct {
		Node
		Expr Expr
	}
	// LetItem is let rec Bindings, in a structure.
	LetItem struct {
		Node
		Rec      bool
		Bindings []*Binding
	}
	// ValueItem is val Name : Type in a signature, or external Name : Type = Primitive in either.
	// Type may be a PolyType.
	ValueItem struct {
		Node
		Name      Name
		Type      Type
		Primitive []string
	}
	// TypeItem is type nonrec Decls, in either. Destructive is := in a signature, and implies NonRec.
	TypeItem struct {
		Node
		NonRec, Destructive bool
		Decls               []*TypeDecl
	}
	// ExtensionItem is type Params Name += private Constructors, in either.
	ExtensionItem struct {
		Node
		Name         *LongName
		Params       []TypeParam
		Private      bool
		Constructors []*ConstructorDecl
	}
	// ExceptionItem is exception Constructor, in either.
	ExceptionItem struct {
		Node
		Constructor *ConstructorDecl
	}
	// ModuleItem is module Name = Module in a structure, and module Name : Type in a signature.
	ModuleItem struct {
		Node
		Name   Name
		Module ModuleExpr
		Type   ModuleType
	}
	// RecModuleItem is module rec Modules, in either.
	RecModuleItem struct {
		Node
		Modules []*ModuleItem
	}
	// ModuleSubstItem is module Name := Module, in a signature.
	ModuleSubstItem struct {
		Node
		Name   Name
		Module *LongName
	}
	// ModuleTypeItem is module type Name = Type, in either. Type may be nil. Destructive is := in a signature.
	ModuleTypeItem struct {
		Node
		Name        Name
		Type        ModuleType
		Destructive bool
	}
	// OpenItem is open Module, in either. In a signature Module is a ModuleIdent, whose name may apply functors.
	OpenItem struct {
		Node
		Module ModuleExpr
	}
	// IncludeItem is include Module in a structure, and include Type in a signature.
	IncludeItem struct {
		Node
		Module ModuleExpr
		Type   ModuleType
	}
	// AttributeItem is [@@@name payload], in either. Its Node holds the one attribute.
	AttributeItem struct{ Node }
)

func (*ModuleIdent) isModuleExpr()      {}
func (*Structure) isModuleExpr()        {}
func (*Functor) isModuleExpr()          {}
func (*ModuleApply) isModuleExpr()      {}
func (*ModuleConstraint) isModuleExpr() {}
func (*Unpack) isModuleExpr()           {}

func (*ModuleTypeIdent) isModuleType() {}
func (*Signature) isModuleType()       {}
func (*FunctorType) isModuleType()     {}
func (*With) isModuleType()            {}
func (*TypeOf) isModuleType()          {}
func (*AliasModuleType) isModuleType() {}

func (*EvalItem) isItem()        {}
func (*LetItem) isItem()         {}
func (*ValueItem) isItem()       {}
func (*TypeItem) isItem()        {}
func (*ExtensionItem) isItem()   {}
func (*ExceptionItem) isItem()   {}
func (*ModuleItem) isItem()      {}
func (*RecModuleItem) isItem()   {}
func (*ModuleSubstItem) isItem() {}
func (*ModuleTypeItem) isItem()  {}
func (*OpenItem) isItem()        {}
func (*IncludeItem) isItem()     {}
func (*AttributeItem) isItem()   {}
