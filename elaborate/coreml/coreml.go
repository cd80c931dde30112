// Package coreml is the explicitly typed language that every front end produces. It has nested
// patterns, polymorphism and templates, but no structures, overloading, equality types or infix, and
// it knows no library by name. It imports only internal/.
//
// Operands are evaluated from left to right, in the order of a node's fields. A front end that needs
// another order names the operands first.
//
// Every id is bound once in the text, and only a Val, Fun, Exception, Template or Apply that comes
// earlier, in the same or an enclosing list, or an enclosing Lambda, pattern or Handle, binds it.
// Nodes may be shared between places if they bind nothing.
package coreml

import (
	"math/big"

	"basalt/internal/origin"
	"basalt/internal/prim"
)

// VarID indexes Program.Vars. Zero is invalid.
type VarID int32

// Var describes a variable.
type Var struct {
	Name   string    // from the source, qualified by its structures; empty for a temporary
	Tyvars []TyvarID // all those of the Val that binds it; of a Fun's, at least those that Type mentions
	Type   TypeID
}

// Program is a whole program. Element zero of each table is unused.
type Program struct {
	Types         *Types
	Tycons        []Tycon
	Cons          []Con
	Vars          []Var
	TyvarLimit    TyvarID
	TemplateLimit TemplateID
	Bool          TyconID // false, then true
	Exn           TyconID
	Decs          []Dec // the top level, run in order
	Uncaught      VarID // a top-level function of type exn -> unit, given any exception that escapes Decs
	Origins       *origin.Table
	// MarshalsByValue lets a marshalled type have a function, or the like, where a value need not. One that does raises.
	MarshalsByValue bool
	// KeepsHolders makes data keep a weak pointer's target alive even in a field that is never read.
	KeepsHolders bool
}

// Dec is a declaration: a *Val, *Fun, *Exception, *Template or *Apply.
type Dec interface{ isDec() }

type (
	// Val evaluates Exp and matches it against Pat.
	//
	// If there are Tyvars, Exp has no effect and every variable of Pat is polymorphic in all of them.
	// Pat may still be any pattern; if it can fail, it does so here, whether or not a variable is used.
	Val struct {
		Tyvars    []TyvarID
		Pat       Pat
		Exp       Exp
		Failure   Exp  // runs if Pat does not match, and never returns; nil if Pat always matches
		Droppable bool // if no variable of Pat is used, it may go, although Exp has effects
		Origin    origin.ID
	}
	// Fun names mutually recursive functions. Inside them, Vars are used without TypeArgs.
	Fun struct {
		Tyvars  []TyvarID
		Vars    []VarID
		Lambdas []*Lambda
	}
	// Exception makes a new exception each time that it runs.
	Exception struct{ Con ConID }
)

func (*Val) isDec()       {}
func (*Fun) isDec()       {}
func (*Exception) isDec() {}
func (*Template) isDec()  {}
func (*Apply) isDec()     {}

// Typed is part of every expression and pattern.
type Typed struct{ Type TypeID }

// TypeOf gives the node's type.
func (t *Typed) TypeOf() TypeID { return t.Type }

// TypeSlot gives the place of the node's type, for a front end to fill.
func (t *Typed) TypeSlot() *TypeID { return &t.Type }

// Node is an expression or a pattern.
type Node interface {
	TypeOf() TypeID
	TypeSlot() *TypeID
}

// Exp is an expression.
type Exp interface {
	Node
	isExp()
}

// ConstantKind tells the forms of Constant apart.
type ConstantKind uint8

// The forms of Constant, as in XML.
const (
	Scalar ConstantKind = iota + 1 // Bits: an integer, word or character, zero-extended from the 8, 16, 32 or 64 bits that hold it, or the bits of a real
	BigInt                         // Big: an IntInf
	Bytes                          // Data: a vector of scalars, each in little-endian order
)

// Constant is a literal's value.
type Constant struct {
	Kind ConstantKind
	Bits uint64
	Big  *big.Int
	Data string
}

// ScalarOf gives the constant of a type that is bits wide. A negative value is in two's complement.
func ScalarOf(bits int, value uint64) Constant {
	held := 8
	for held < bits {
		held *= 2
	}
	return Constant{Kind: Scalar, Bits: value << (64 - held) >> (64 - held)}
}

type (
	// Const is a literal.
	Const struct {
		Typed
		Value Constant
	}
	// Use is a variable's value, with a type for each of its Tyvars.
	Use struct {
		Typed
		Var      VarID
		TypeArgs []TypeID
	}
	// Lambda is a function. Its Origin names it.
	Lambda struct {
		Typed
		Param  VarID
		Body   Exp
		Origin origin.ID
	}
	// App calls a function.
	App struct {
		Typed
		Func, Arg Exp
		Origin    origin.ID
	}
	// Record builds a record or tuple, with Fields in the order of its type.
	Record struct {
		Typed
		Fields []Exp
		Origin origin.ID
	}
	// Select takes a field of a record or tuple.
	Select struct {
		Typed
		Record Exp
		Index  int
	}
	// MakeVector builds a vector.
	MakeVector struct {
		Typed
		Elements []Exp
		Origin   origin.ID
	}
	// Construct builds a value of a datatype, or an exception, from one operand for each field.
	Construct struct {
		Typed
		Con    ConID
		Fields []Exp
		Origin origin.ID
	}
	// List is Cons (Elements[0], Cons (Elements[1], ... Tail)), written flat because it may be very
	// long. Cons is a DataCon with two fields, or one that is a pair; its datatype's only other one has none.
	List struct {
		Typed
		Cons     ConID
		Elements []Exp
		Tail     Exp
		Origin   origin.ID
	}
	// GetField takes a field of a value known to be built by Con.
	GetField struct {
		Typed
		Object Exp
		Con    ConID
		Index  int
	}
	// SetField changes a mutable field of a value known to be built by Con, and gives unit.
	SetField struct {
		Typed
		Object Exp
		Con    ConID
		Index  int
		Value  Exp
	}
	// If chooses by a Program.Bool.
	If struct {
		Typed
		Test, Then, Else Exp
		Origin           origin.ID
	}
	// Case takes the first of Rules that matches Test. A function of several curried arguments tests a
	// Record of its parameters, which need not be built.
	Case struct {
		Typed
		Test    Exp
		Rules   []Rule
		Default Exp // runs if no rule matches; nil if some rule always does
		Origin  origin.ID
	}
	// Let runs Decs in order, then Body. A sequence is a Let of wildcards.
	Let struct {
		Typed
		Decs []Dec
		Body Exp
	}
	// Raise raises an exception.
	Raise struct {
		Typed
		Exn    Exp
		Origin origin.ID
	}
	// Handle runs Body and, if that raises, Handler with the exception in Exn. A handler that does
	// not want the exception raises it again itself.
	Handle struct {
		Typed
		Body    Exp
		Exn     VarID
		Handler Exp
		Origin  origin.ID
	}
	// Prim applies a primitive to its operands. Foreign is set for prim.CCall and prim.Address. The
	// types are not checked against the primitive's until they are monomorphic.
	Prim struct {
		Typed
		Op      prim.Op
		Args    []Exp
		Foreign *prim.Foreign
		Origin  origin.ID
	}
)

// Rule is a branch of a Case. If Guard is set and gives false, matching goes on with the next rule.
type Rule struct {
	Pat   Pat
	Guard Exp
	Body  Exp
}

func (*Const) isExp()      {}
func (*Use) isExp()        {}
func (*Lambda) isExp()     {}
func (*App) isExp()        {}
func (*Record) isExp()     {}
func (*Select) isExp()     {}
func (*MakeVector) isExp() {}
func (*Construct) isExp()  {}
func (*List) isExp()       {}
func (*GetField) isExp()   {}
func (*SetField) isExp()   {}
func (*If) isExp()         {}
func (*Case) isExp()       {}
func (*Let) isExp()        {}
func (*Raise) isExp()      {}
func (*Handle) isExp()     {}
func (*Prim) isExp()       {}

// Pat is a pattern.
type Pat interface {
	Node
	isPat()
}

type (
	// WildPat matches anything.
	WildPat struct{ Typed }
	// VarPat names the value, which must also match Pat unless that is nil.
	VarPat struct {
		Typed
		Var VarID
		Pat Pat
	}
	// ConstPat matches an equal value. It is never a real.
	ConstPat struct {
		Typed
		Value Constant
	}
	// ConPat matches a value built by Con, with a pattern for each field, mutable or not. Two
	// ParameterCons or ResultCons may turn out to be one exception.
	ConPat struct {
		Typed
		Con    ConID
		Fields []Pat
	}
	// RecordPat matches some or all fields of a record or tuple, in order of Index.
	RecordPat struct {
		Typed
		Fields []FieldPat
	}
	// VectorPat matches a vector or an array of exactly this length.
	VectorPat struct {
		Typed
		Elements []Pat
	}
	// OrPat takes the first alternative that matches. All of them bind the same VarIDs.
	OrPat struct {
		Typed
		Alternatives []Pat
	}
	// ViewPat applies Func to the value, and matches the result against Pat. That happens only once
	// all to the left of it in the pattern has matched, but maybe not at all if Pat tests nothing and
	// binds nothing. Views of one value with the same Key and result type must be the same function.
	ViewPat struct {
		Typed
		Func Exp
		Key  int
		Pat  Pat
	}
)

// FieldPat is a part of a RecordPat.
type FieldPat struct {
	Index int
	Pat   Pat
}

func (*WildPat) isPat()   {}
func (*VarPat) isPat()    {}
func (*ConstPat) isPat()  {}
func (*ConPat) isPat()    {}
func (*RecordPat) isPat() {}
func (*VectorPat) isPat() {}
func (*OrPat) isPat()     {}
func (*ViewPat) isPat()   {}
