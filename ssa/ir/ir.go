// Package ir is SSA: the first-order, simply typed language of the optimizer, with block parameters
// for phi nodes. It imports only internal/ and ssa/ir/cfg.
package ir

import (
	"basalt/internal/cexport"
	"basalt/internal/origin"
	"basalt/internal/parallel"
	"basalt/internal/prim"
	"basalt/internal/tuning"
)

type (
	// FuncID indexes Program.Funcs.
	FuncID int32
	// BlockID indexes Func.Blocks. Block 0 is the entry, which nothing jumps to, so 0 also means "none".
	BlockID int32
	// Var indexes Func.Vars. Zero is no variable.
	Var int32
)

// Program is a whole program.
type Program struct {
	Types    []Type
	Statics  []Static // entry 0 is unused
	Globals  []Global
	Foreigns []prim.Foreign
	Exports  []cexport.Symbol // what C code, generated beside the program, defines for other C code
	Funcs    []*Func
	Main     FuncID // takes and gives nothing, and is never called
	Exn      TypeID // what every raise carries; always one object
	Origins  *origin.Table
	// TracesRaises says that each raise records its place, as -g asks; see NoteRaise.
	TracesRaises bool
	Limits       *tuning.Limits
	Hot          Count // the least that is hot; zero without a profile
}

// Const is a constant. For a scalar, Bits is its value, zero-extended. For a small IntInf, Bits is its odd
// word; for a big one, twice the index of the Static that holds its limbs. For an object type, Bits
// indexes Program.Statics. For IntInf and objects, zero is a placeholder that may be passed
// and stored but never looked into.
type Const struct {
	Type TypeID
	Bits uint64
}

// Static is an immutable object that exists before the program starts. It refers only to earlier ones.
type Static struct {
	Type    TypeID
	Variant int32
	Length  int     // of a vector
	Fields  []Const // of data, or of each element in turn of a vector
	Bytes   string  // in place of Fields, for a vector whose elements are one scalar; little-endian
}

// Global is a top-level variable, which starts as zero. Unless it is Mutable, one GlobalSet, run at
// most once, gives it its value before any GlobalGet.
type Global struct {
	Name    string
	Type    TypeID
	Mutable bool
}

// Func is a function. Its parameters are those of block 0.
type Func struct {
	Name    string // from the source, such as "List.map.loop"; not unique
	Origin  origin.ID
	Results []TypeID
	Blocks  []Block
	Vars    []VarInfo
	// TopLevel marks Main and the pieces of the top level, which only Main calls. They run once, and are
	// never inlined or contified, so that no function grows with the program.
	TopLevel bool
	// Entry marks a function that takes and gives nothing, and that only C calls, at any time, by the symbol Name.
	Entry bool
}

// VarInfo describes a variable. A constant has no definition, and may be used anywhere in its function;
// any other variable is defined once, by a parameter or statement that dominates its uses.
type VarInfo struct {
	Type    TypeID
	IsConst bool
	Bits    uint64 // of a constant, as in Const
	Name    string // from the source, if any
}

// Block is straight-line code.
type Block struct {
	Params []Var
	Stmts  []Stmt
	Exit   Exit
}

// Stmt applies a primitive.
type Stmt struct {
	Op      prim.Op
	Mode    Mode
	Variant int32 // for New, Get and Set
	Index   int32 // a field, global or foreign, as Op says
	Result  Var   // zero only if Op gives nothing
	Origin  origin.ID
	Args    []Var
}

// Mode is what a late pass has decided about a statement.
type Mode uint8

// The modes.
const (
	Plain    Mode = iota
	Barrier       // a Set, ArraySet or ArrayCopy that may make an old object point to a young one
	OnStack       // a New whose object dies with the function's frame
	InRegion      // an allocation that runs only inside regions
	NoWrap        // an Add, Sub or Mul whose signed result is known to fit
	InHeap        // an allocation that must be neither on the stack nor in a region
	InGroup       // an allocation, or its limit check, in the packing group that Index numbers
)

func (m Mode) String() string {
	return [...]string{Plain: "", Barrier: "barrier", OnStack: "stack", InRegion: "region", NoWrap: "fits", InHeap: "heap", InGroup: "group"}[m]
}

// ExitKind tells the forms of Exit apart.
type ExitKind uint8

// The ways to leave a block.
const (
	// Unreachable is never reached.
	Unreachable ExitKind = iota
	// Goto passes Args to the parameters of Target.
	Goto
	// Switch tests Args[0], a word or the variant of data, against Cases, and else goes to Target,
	// which is zero if Cases cover every value that gets here. These blocks have no parameters.
	Switch
	// Call calls Callee with Args, and passes its results to the parameters of Target, which is zero if it
	// never returns. An exception goes to the one parameter of Handler or, if that is zero, to the caller.
	Call
	// TailCall replaces this function with Callee, which has the same Results or never returns.
	TailCall
	// Return gives Args to the caller.
	Return
	// Raise raises Args[0] to the caller. A raise to a handler in the same function is a Goto.
	Raise
)

// Exit ends a block. Any block but the entry may be the target of many exits, of any kinds.
type Exit struct {
	Kind    ExitKind
	Callee  FuncID
	Target  BlockID
	Handler BlockID
	Origin  origin.ID
	Count   Count // of a call, or of the way from a Switch to Target
	Args    []Var
	Cases   []Case
}

// Case is a branch of a Switch. Key is a word, zero-extended, or the index of a variant.
type Case struct {
	Key    uint64
	Target BlockID
	Count  Count
}

// EachTarget visits every edge of the exit, and may redirect it.
func (e *Exit) EachTarget(visit func(*BlockID)) {
	for i := range e.Cases {
		visit(&e.Cases[i].Target)
	}
	if e.Target != 0 {
		visit(&e.Target)
	}
	if e.Handler != 0 {
		visit(&e.Handler)
	}
}

// IsCall reports whether the exit has a Callee.
func (e *Exit) IsCall() bool { return e.Kind == Call || e.Kind == TailCall }

// NewFunc gives a function with an empty entry block.
func NewFunc(name string, from origin.ID) *Func {
	return &Func{Name: name, Origin: from, Blocks: make([]Block, 1), Vars: make([]VarInfo, 1)}
}

// Params gives the function's parameters.
func (f *Func) Params() []Var { return f.Blocks[0].Params }

// TypeOf gives the type of a variable.
func (f *Func) TypeOf(v Var) TypeID { return f.Vars[v].Type }

// NewVar adds a variable, which the caller must define.
func (f *Func) NewVar(t TypeID, name string) Var {
	f.Vars = append(f.Vars, VarInfo{Type: t, Name: name})
	return Var(len(f.Vars) - 1)
}

// NewConst adds a constant.
func (f *Func) NewConst(c Const) Var {
	f.Vars = append(f.Vars, VarInfo{Type: c.Type, IsConst: true, Bits: c.Bits})
	return Var(len(f.Vars) - 1)
}

// ConstOf gives the value of a variable that is a constant.
func (f *Func) ConstOf(v Var) (Const, bool) {
	info := &f.Vars[v]
	return Const{Type: info.Type, Bits: info.Bits}, info.IsConst
}

// NewBlock adds a block. Pointers into Blocks do not survive it.
func (f *Func) NewBlock(params ...Var) BlockID {
	f.Blocks = append(f.Blocks, Block{Params: params})
	return BlockID(len(f.Blocks) - 1)
}

// Static gives the index of the static object that the constant refers to, or zero.
func (c Const) Static() int {
	switch {
	case c.Type.IsScalar(), c.Type == IntInf && c.Bits&1 == 1:
		return 0
	case c.Type == IntInf:
		return int(c.Bits / 2)
	}
	return int(c.Bits)
}

// Fields gives the fields of a variant of a type.
func (p *Program) Fields(t TypeID, variant int32) []Field { return p.Types[t].Variants[variant].Fields }

// Effects gives the effects of a statement of f.
func (p *Program) Effects(f *Func, s *Stmt) prim.Effect {
	effects := s.Op.Info().Effects
	switch {
	case s.Op == prim.New && p.Types[f.TypeOf(s.Result)].Variants[s.Variant].HasMutableField():
		return effects | prim.Fresh
	case s.Op == prim.Get && p.Fields(f.TypeOf(s.Args[0]), s.Variant)[s.Index].Mutable,
		s.Op == prim.GlobalGet && p.Globals[s.Index].Mutable:
		return effects | prim.Reads
	case s.Op == prim.CCall && p.Foreigns[s.Index].Reentrant:
		return effects | prim.Collects
	case s.Op == prim.CCall && p.Foreigns[s.Index].Pure:
		effects &^= prim.Reads | prim.Writes
		for _, arg := range s.Args {
			if !f.TypeOf(arg).IsScalar() {
				effects |= prim.Reads
			}
		}
	}
	return effects
}

// EachFunc runs work on every function, in parallel.
func (p *Program) EachFunc(work func(id FuncID, f *Func)) {
	parallel.Each(len(p.Funcs),
		func(i int) string { return p.Funcs[i].Name },
		func(i int) { work(FuncID(i), p.Funcs[i]) })
}
