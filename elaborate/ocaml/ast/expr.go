package ast

import "basalt/internal/source"

// Expr is an expression.
type Expr interface {
	Syntax
	isExpr()
}

type (
	// Ident is the name of a value.
	Ident struct {
		Node
		Name *LongName
	}
	// Literal is a constant.
	Literal struct {
		Node
		Value Constant
	}
	// Let is let rec Bindings in Body.
	Let struct {
		Node
		Rec      bool
		Bindings []*Binding
		Body     Expr
	}
	// Function is fun Params : Result -> Body, or, if Body is nil, fun Params : Result -> function Cases.
	// A plain "function" has no Params. Result and ResultTo (after :>) may be nil.
	// At least one parameter is a value, or there are Cases: fun (type a) -> e is a NewType.
	Function struct {
		Node
		Params           []*Param
		Result, ResultTo Type
		Body             Expr
		Cases            []*Case
		Keyword          source.Span // the "function" before Cases, if the source has one
	}
	// Apply is Func Args, with at least one.
	Apply struct {
		Node
		Func Expr
		Args []Arg
	}
	// Match is match Subject with Cases.
	Match struct {
		Node
		Subject Expr
		Cases   []*Case
	}
	// Try is try Body with Cases.
	Try struct {
		Node
		Body  Expr
		Cases []*Case
	}
	// Tuple has two or more Elems.
	Tuple struct {
		Node
		Elems []Expr
	}
	// Construct is Name Arg. Arg may be nil; several arguments are a Tuple.
	Construct struct {
		Node
		Name *LongName
		Arg  Expr
	}
	// ExtensionName is [%extension_constructor Name].
	ExtensionName struct {
		Node
		Name *LongName
	}
	// Variant is `Tag Arg. Arg may be nil.
	Variant struct {
		Node
		Tag Name
		Arg Expr
	}
	// Record is { From with Fields }. From may be nil.
	Record struct {
		Node
		From   Expr
		Fields []FieldExpr
	}
	// Field is Record.Name.
	Field struct {
		Node
		Record Expr
		Name   *LongName
	}
	// SetField is Record.Name <- Value.
	SetField struct {
		Node
		Record Expr
		Name   *LongName
		Value  Expr
	}
	// List is [ Elems ], with at least one.
	List struct {
		Node
		Elems []Expr
	}
	// Array is [| Elems |].
	Array struct {
		Node
		Elems []Expr
	}
	// If is if Cond then Then else Else. Else may be nil.
	If struct {
		Node
		Cond, Then, Else Expr
	}
	// Sequence is two or more Exprs with ; between them.
	Sequence struct {
		Node
		Exprs []Expr
	}
	// While is while Cond do Body done.
	While struct {
		Node
		Cond, Body Expr
	}
	// For is for Var = From to (or downto) To do Body done. Var.Symbol is nil for _.
	For struct {
		Node
		Var      Name
		From, To Expr
		Down     bool
		Body     Expr
	}
	// Constraint is (Expr : Type).
	Constraint struct {
		Node
		Expr Expr
		Type Type
	}
	// Coerce is (Expr : From :> To). From may be nil.
	Coerce struct {
		Node
		Expr     Expr
		From, To Type
	}
	// LetModule is let module Name = Module in Body.
	LetModule struct {
		Node
		Name   Name
		Module ModuleExpr
		Body   Expr
	}
	// LetException is let exception Constructor in Body.
	LetException struct {
		Node
		Constructor *ConstructorDecl
		Body        Expr
	}
	// LetOpen is let open Module in Body, or Module.(Body).
	LetOpen struct {
		Node
		Module ModuleExpr
		Body   Expr
	}
	// LetOp is let* ... and* ... in Body. The first of Bindings has the let operator.
	LetOp struct {
		Node
		Bindings []*OpBinding
		Body     Expr
	}
	// Assert is assert Cond.
	Assert struct {
		Node
		Cond Expr
	}
	// Lazy is lazy Expr.
	Lazy struct {
		Node
		Expr Expr
	}
	// NewType is fun (type Name) -> Body.
	NewType struct {
		Node
		Name Name
		Body Expr
	}
	// Pack is (module Module). With a package type, it is inside a Constraint.
	Pack struct {
		Node
		Module ModuleExpr
	}
	// Unreachable is the . of a refutation case.
	Unreachable struct{ Node }
)

// Binding is one of these, where the parts that it does not show are nil:
//
//	Pattern = Expr
//	Pattern : Type = Expr                 Type may be a PolyType if Pattern is a variable
//	Pattern : type NewTypes. Type = Expr  Type names them as constructors
//	Pattern : Type :> CoerceTo = Expr     Type may be nil
type Binding struct {
	Node
	Pattern        Pattern
	NewTypes       []Name
	Type, CoerceTo Type
	Expr           Expr
}

// OpBinding is Op Pattern = Expr, where Op is such as let* or and+.
type OpBinding struct {
	Node
	Op      Name
	Pattern Pattern
	Expr    Expr
}

// Param is Label:(Pattern = Default), or (type NewType) if Pattern is nil. Default may be nil.
type Param struct {
	Node
	Label   Label
	Pattern Pattern
	Default Expr
	NewType Name
}

// Arg is Label:Expr.
type Arg struct {
	Label Label
	Expr  Expr
}

// Case is Pattern when Guard -> Body. Guard may be nil.
type Case struct {
	Pattern     Pattern
	Guard, Body Expr
}

// FieldExpr is Name = Expr.
type FieldExpr struct {
	Name *LongName
	Expr Expr
}

func (*Ident) isExpr()         {}
func (*Literal) isExpr()       {}
func (*Let) isExpr()           {}
func (*Function) isExpr()      {}
func (*Apply) isExpr()         {}
func (*Match) isExpr()         {}
func (*Try) isExpr()           {}
func (*Tuple) isExpr()         {}
func (*Construct) isExpr()     {}
func (*Variant) isExpr()       {}
func (*Record) isExpr()        {}
func (*Field) isExpr()         {}
func (*SetField) isExpr()      {}
func (*List) isExpr()          {}
func (*Array) isExpr()         {}
func (*If) isExpr()            {}
func (*Sequence) isExpr()      {}
func (*While) isExpr()         {}
func (*For) isExpr()           {}
func (*Constraint) isExpr()    {}
func (*Coerce) isExpr()        {}
func (*LetModule) isExpr()     {}
func (*LetException) isExpr()  {}
func (*LetOpen) isExpr()       {}
func (*LetOp) isExpr()         {}
func (*Assert) isExpr()        {}
func (*Lazy) isExpr()          {}
func (*NewType) isExpr()       {}
func (*Pack) isExpr()          {}
func (*ExtensionName) isExpr() {}
func (*Unreachable) isExpr()   {}
