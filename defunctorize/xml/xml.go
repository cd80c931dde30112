// Package xml is the explicitly typed, module-free, A-normal language that defunctorize produces.
// SXML is its subset with no type variables, exception declarations or type-directed primitives,
// which monomorph produces. It imports only internal/.
package xml

import (
	"math/big"

	"basalt/internal/origin"
	"basalt/internal/prim"
	"basalt/internal/tuning"
)

// VarID indexes Program.Vars. Each is bound once. Zero is invalid.
type VarID int32

// Var describes a variable.
type Var struct {
	Name string // from the source, qualified by its structures; empty for a temporary
	Type TypeID
}

// ExnID indexes Program.Exns. Zero is invalid.
type ExnID int32

// Program is a whole program.
type Program struct {
	Types           *Types
	Tycons          []Tycon
	Vars            []Var
	Exns            []Con   // exception constructors; none in SXML
	Bool            TyconID // false, then true
	Exn             TyconID
	Decs            []Dec // the top level, run in order
	Uncaught        VarID // a top-level function of type exn -> unit, given any exception that escapes Decs
	MarshalsByValue bool  // as in CoreML
	KeepsHolders    bool  // likewise
	Origins         *origin.Table
	// TracesRaises is passed on to SSA.
	TracesRaises bool
	Limits       *tuning.Limits
}

// NewVar adds a variable.
func (p *Program) NewVar(name string, t TypeID) VarID {
	p.Vars = append(p.Vars, Var{Name: name, Type: t})
	return VarID(len(p.Vars) - 1)
}

// Exp runs Decs in order and gives Result. If the last of Decs binds Result, it is in tail position.
type Exp struct {
	Decs   []Dec
	Result VarID
}

// Dec is a declaration.
type Dec interface{ isDec() }

type (
	// Val evaluates Rhs and names its value.
	Val struct {
		Var    VarID
		Rhs    Rhs
		Origin origin.ID
	}
	// PolyVal names a polymorphic value, whose Body has no effect, but that a match in it may fail
	// at every type alike. Not in SXML.
	PolyVal struct {
		Var    VarID
		Tyvars []TyvarID
		Body   Exp
	}
	// Fun names mutually recursive functions. Inside them, Vars are used without Instance.
	Fun struct {
		Tyvars  []TyvarID
		Vars    []VarID
		Lambdas []*Lambda
		// Own, unless it is nil, lists for each function the Tyvars that its instances give types for.
		// The others then stand for unit, or for any if the program has that type.
		Own [][]TyvarID
	}
	// Exception makes a new exception each time that it runs. Not in SXML.
	Exception struct{ Exn ExnID }
)

func (*Val) isDec()       {}
func (*PolyVal) isDec()   {}
func (*Fun) isDec()       {}
func (*Exception) isDec() {}

// TyvarsOf gives the type variables for which an Instance of one of the functions has TypeArgs.
func (f *Fun) TyvarsOf(member int) []TyvarID {
	if f.Own == nil {
		return f.Tyvars
	}
	return f.Own[member]
}

// Rhs is one step of computation. Its type is that of the variable that it is bound to, and its
// operands are monomorphic variables.
type Rhs interface{ isRhs() }

type (
	// Instance is a variable's value, at TypeArgs if it is polymorphic.
	Instance struct {
		Var      VarID
		TypeArgs []TypeID
	}
	// Scalar is an integer, word or character, zero-extended from the width that holds it, or the bits of a real.
	Scalar struct{ Bits uint64 }
	// BigInt is an IntInf.
	BigInt struct{ Value *big.Int }
	// Bytes is a vector of scalars, such as a string, each in little-endian order.
	Bytes struct{ Data string }
	// Lambda is a function. Its Origin names it.
	Lambda struct {
		Param  VarID
		Body   Exp
		Origin origin.ID
	}
	// App calls a function.
	App struct{ Func, Arg VarID }
	// Record builds a record or tuple, in the order of its type.
	Record struct{ Fields []VarID }
	// Select takes a field of a record or tuple.
	Select struct {
		Record VarID
		Index  int
	}
	// MakeVector builds a vector.
	MakeVector struct{ Elements []VarID }
	// Construct builds a value of a datatype. Here and below, Con indexes the Cons of the value's
	// Tycon, or is an ExnID if that is of kind Exn.
	Construct struct {
		Con    int
		Fields []VarID
	}
	// GetField takes a field of a value known to be built by Con.
	GetField struct {
		Object     VarID
		Con, Index int
	}
	// SetField changes a mutable field, and gives unit.
	SetField struct {
		Object     VarID
		Con, Index int
		Value      VarID
	}
	// Case chooses by the constructor of Test, or by its bits if it is an integer, word or character.
	// Arms on exceptions are tried in order. Default is nil if Arms cover every value that gets here.
	Case struct {
		Test    VarID
		Arms    []Arm
		Default *Exp
	}
	// Join runs Body, which may end in a Jump to Label; Target then gives the value.
	Join struct {
		Label  VarID // only names the join; it has the type of the result
		Params []VarID
		Target Exp
		Body   Exp
	}
	// Jump goes to a Join. It is in tail position of that Join's Body, through Case and Join only.
	Jump struct {
		Label VarID
		Args  []VarID
	}
	// Raise raises an exception.
	Raise struct{ Exn VarID }
	// Handle runs Body and, if that raises, Handler with the exception in Exn.
	Handle struct {
		Body    Exp
		Exn     VarID
		Handler Exp
	}
	// Prim applies a primitive. Foreign is set for prim.CCall and prim.Address.
	Prim struct {
		Op      prim.Op
		Args    []VarID
		Foreign *prim.Foreign
	}
)

// IsSmall reports whether an IntInf is held in a word; see prim.IntInfBits.
func IsSmall(n *big.Int) bool { return n.IsInt64() && n.Int64()<<1>>1 == n.Int64() }

// SmallBits gives the word that holds a small IntInf.
func SmallBits(n *big.Int) uint64 { return uint64(n.Int64())<<1 | 1 }

// Arm is a branch of a Case. Key is a Con, or bits as in Scalar.
type Arm struct {
	Key  uint64
	Body Exp
}

func (*Instance) isRhs()   {}
func (*Scalar) isRhs()     {}
func (*BigInt) isRhs()     {}
func (*Bytes) isRhs()      {}
func (*Lambda) isRhs()     {}
func (*App) isRhs()        {}
func (*Record) isRhs()     {}
func (*Select) isRhs()     {}
func (*MakeVector) isRhs() {}
func (*Construct) isRhs()  {}
func (*GetField) isRhs()   {}
func (*SetField) isRhs()   {}
func (*Case) isRhs()       {}
func (*Join) isRhs()       {}
func (*Jump) isRhs()       {}
func (*Raise) isRhs()      {}
func (*Handle) isRhs()     {}
func (*Prim) isRhs()       {}
