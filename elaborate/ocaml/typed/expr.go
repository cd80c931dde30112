// Package typed is the checked tree of OCaml: names are resolved, labels are matched, and each expression and
// pattern has its type. It imports ocaml/{ast,env}, elaborate/types and internal/source.
//
// Annotations, coercions, (type a), binding operators and openings of paths leave no node. So a child's type
// may differ from what its place wants: by a coercion, or by an equation of a GADT that no longer holds.
package typed

import (
	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/types"
	"basalt/internal/source"
)

// Node is what every expression and pattern has.
type Node struct {
	Span source.Span
	Type *types.Type
}

// Base gives access to the Node of any expression or pattern.
func (n *Node) Base() *Node { return n }

// Expr is an expression.
type Expr interface {
	Base() *Node
	isExpr()
}

type (
	// Var is a use of a value, with Args for the type variables Vars. A variable that the value's binding
	// generalizes and Vars lacks stands for itself, as in a recursive use.
	Var struct {
		Node
		Value      *env.Value
		Vars, Args []*types.Type
	}
	// Literal is a constant.
	Literal struct {
		Node
		Value ast.Constant
	}
	// Format is a format literal. Expansion builds it, and has no effect.
	Format struct {
		Node
		Text      string
		Expansion Expr
	}
	// Let is let Bindings in Body.
	Let struct {
		Node
		Bindings *Bindings
		Body     Expr
	}
	// Function takes all its Params, and one more if it has Cases in place of a Body, before it matches any of them.
	Function struct {
		Node
		Params []*Param
		Body   Expr
		Cases  *Cases
	}
	// Apply lists its Args in the order of the callee's parameters.
	Apply struct {
		Node
		Func Expr
		Args []Arg
	}
	// Match has Handlers, or nil, for the exceptions of Subject. A case with both sorts of pattern is in both
	// lists, with one Guard and Body.
	Match struct {
		Node
		Subject  Expr
		Cases    *Cases
		Handlers *Cases
	}
	// Try is try Body with Handlers.
	Try struct {
		Node
		Body     Expr
		Handlers *Cases
	}
	// Tuple has two or more Elems.
	Tuple struct {
		Node
		Elems []Expr
	}
	// Construct has an argument for each that Constructor declares. An inline record is one: a Record or a Var.
	Construct struct {
		Node
		Constructor *env.Constructor
		Args        []Expr
		Itself      bool // it is [%extension_constructor C], and has no Args
	}
	// Variant is `Tag Arg. Arg may be nil.
	Variant struct {
		Node
		Tag string
		Arg Expr
	}
	// Record has all the fields of its type, in the order of their declaration. From may be nil.
	Record struct {
		Node
		From   Expr
		Fields []FieldExpr
	}
	// Field is Record.Field.
	Field struct {
		Node
		Record Expr
		Field  *env.Field
	}
	// SetField is Record.Field <- Value.
	SetField struct {
		Node
		Record Expr
		Field  *env.Field
		Value  Expr
	}
	// List is Elems :: Tail, with at least one element. Tail is nil for [].
	List struct {
		Node
		Elems []Expr
		Tail  Expr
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
	// Sequence is two or more Exprs, of any types.
	Sequence struct {
		Node
		Exprs []Expr
	}
	// While is while Cond do Body done. Its type is any type if Cond is true.
	While struct {
		Node
		Cond, Body Expr
		Endless    bool // Cond is true itself, so the loop may have any type
	}
	// For is for Var = From to (or downto) To do Body done. Var may have no name.
	For struct {
		Node
		Var      *env.Value
		From, To Expr
		Down     bool
		Body     Expr
	}
	// LetItemIn is let module, let exception, or the local opening of what is not a path.
	LetItemIn struct {
		Node
		Item Item
		Body Expr
	}
	// Assert is assert Cond. Cond is nil in assert false, which has any type.
	Assert struct {
		Node
		Cond Expr
	}
	// Lazy is lazy Expr.
	Lazy struct {
		Node
		Expr Expr
	}
	// Pack is (module Module), whose Type is the package's signature.
	Pack struct {
		Node
		Module ModuleExpr
	}
	// Unreachable is the body of a refutation case, or stands where there was an error.
	Unreachable struct{ Node }
)

// Bindings is let or let rec. Each pattern of a recursive one is a VarPat.
type Bindings struct {
	Rec  bool
	List []*Binding
}

// Binding is Pattern = Expr.
type Binding struct {
	Span    source.Span
	Pattern Pattern
	Expr    Expr
	// Binder holds the type variables that are generalized, or is nil. Recursive bindings share theirs.
	Binder *types.Binder
	// Expansive is set if Expr may make mutable state that its value holds. Then Binder has only what the relaxed value restriction allows.
	Expansive   bool
	Exhaustive  bool
	TailModCons bool // it has that attribute
}

// Param is a parameter. If it has a Default, its Type is an option and Pattern matches the contents.
type Param struct {
	Node
	Label      types.Label
	Pattern    Pattern
	Default    Expr
	Exhaustive bool
}

// Arg is what is passed for a parameter of a Type. An optional one is already a Some or a None.
// Expr is nil if it is omitted: the application is then a function that takes the omitted ones, in order.
type Arg struct {
	Label types.Label
	Type  *types.Type
	Expr  Expr
}

// Cases match a value of a Type. Span is where Match_failure says that they are.
type Cases struct {
	Node
	List []*Case
	// Exhaustive may rest on types: then the patterns leave out values that cannot be.
	Exhaustive bool
}

// Case is Pattern when Guard -> Body. Guard may be nil.
type Case struct {
	Pattern     Pattern
	Guard, Body Expr
}

// FieldExpr gives a field of a Type. Expr is nil if it is copied from the record's From.
type FieldExpr struct {
	Field *env.Field
	Type  *types.Type
	Expr  Expr
}

func (*Var) isExpr()         {}
func (*Literal) isExpr()     {}
func (*Format) isExpr()      {}
func (*Let) isExpr()         {}
func (*Function) isExpr()    {}
func (*Apply) isExpr()       {}
func (*Match) isExpr()       {}
func (*Try) isExpr()         {}
func (*Tuple) isExpr()       {}
func (*Construct) isExpr()   {}
func (*Variant) isExpr()     {}
func (*Record) isExpr()      {}
func (*Field) isExpr()       {}
func (*SetField) isExpr()    {}
func (*List) isExpr()        {}
func (*Array) isExpr()       {}
func (*If) isExpr()          {}
func (*Sequence) isExpr()    {}
func (*While) isExpr()       {}
func (*For) isExpr()         {}
func (*LetItemIn) isExpr()   {}
func (*Assert) isExpr()      {}
func (*Lazy) isExpr()        {}
func (*Pack) isExpr()        {}
func (*Unreachable) isExpr() {}
