package localflatten

import (
	"slices"

	"basalt/internal/origin"
	"basalt/internal/prim"
	"basalt/ssa/flow"
	"basalt/ssa/ir"
	"basalt/ssa/ir/cfg"
)

// shape is how a web of parameters, which pass values to each other, is flattened.
type shape struct {
	fields    []ir.TypeID   // of every variant that arrives
	starts    map[int32]int // where each of those variants has its fields
	origin    origin.ID     // of one of the allocations
	allocates bool          // whether any allocation is saved
}

type varState struct {
	built *ir.Stmt // the New of an immutable object that defines it

	// Of a parameter.
	isCandidate bool
	isOpened    bool // its block surely looks into it, so its variant is known
	isRebuilt   bool // for a use that does not end the function
	variant     int32
	block       ir.BlockID
	from, to    []passing
	shape       *shape
	parts       []ir.Var // its tag, then the shape's fields
}

// passing is the other end of a Goto's argument or a parameter, and the block that the Goto ends.
type passing struct {
	other ir.Var
	at    ir.BlockID
}

type analysis struct {
	p        *ir.Program
	f        *ir.Func
	pins     []flow.Pin
	vars     []varState
	loops    *cfg.Loops[ir.BlockID]
	rejected []ir.Var
}

// analyse gives shapes to the parameters that are worth flattening, or gives nil if there are none.
// It starts from all that hold data, and rejects those that cannot be.
func analyse(p *ir.Program, f *ir.Func, pins []flow.Pin) *analysis {
	if !passesNewObject(f) {
		return nil
	}
	a := &analysis{p: p, f: f, pins: pins, vars: make([]varState, len(f.Vars))}
	for b := range f.Blocks {
		a.noteDefinitions(ir.BlockID(b))
	}
	for b := range f.Blocks {
		a.noteUses(ir.BlockID(b))
	}
	for i := 0; i < len(a.rejected); i++ {
		state := &a.vars[a.rejected[i]]
		for _, source := range state.from {
			a.useWhole(source.other, source.at, false)
		}
		for _, target := range state.to {
			a.receiveUnknown(target.other)
		}
	}
	found := false
	for v := range a.vars {
		if a.vars[v].isCandidate && a.shapeWeb(ir.Var(v)) {
			found = true
		}
	}
	if !found {
		return nil
	}
	return a
}

func passesNewObject(f *ir.Func) bool {
	isPassed := make([]bool, len(f.Vars))
	for b := range f.Blocks {
		if exit := &f.Blocks[b].Exit; exit.Kind == ir.Goto {
			for _, arg := range exit.Args {
				isPassed[arg] = true
			}
		}
	}
	return f.HasStmt(func(stmt *ir.Stmt) bool { return stmt.Op == prim.New && len(stmt.Args) > 0 && isPassed[stmt.Result] })
}

func (a *analysis) isImmutable(v ir.Var, variant int32) bool {
	return !a.p.Types[a.f.TypeOf(v)].Variants[variant].HasMutableField()
}

func (a *analysis) noteDefinitions(b ir.BlockID) {
	block := &a.f.Blocks[b]
	for _, param := range block.Params {
		a.vars[param].block, a.vars[param].isCandidate = b, b != 0 && a.p.Types[a.f.TypeOf(param)].Kind == ir.DataKind
	}
	isSure := true // that control gets this far
	for i := range block.Stmts {
		switch stmt := &block.Stmts[i]; {
		case stmt.Op == prim.Guard, stmt.Op == prim.CCall:
			isSure = false
		case stmt.Op == prim.New && a.isImmutable(stmt.Result, stmt.Variant):
			a.vars[stmt.Result].built = stmt
		case stmt.Op == prim.Get && isSure && a.vars[stmt.Args[0]].block == b:
			a.vars[stmt.Args[0]].isOpened, a.vars[stmt.Args[0]].variant = true, stmt.Variant
		}
	}
}

func (a *analysis) noteUses(b ir.BlockID) {
	block := &a.f.Blocks[b]
	for i := range block.Stmts {
		stmt := &block.Stmts[i]
		if stmt.Op == prim.Get && a.isImmutable(stmt.Args[0], stmt.Variant) {
			continue
		}
		for _, arg := range stmt.Args {
			a.useWhole(arg, b, false)
		}
	}
	switch exit := &block.Exit; exit.Kind {
	case ir.Switch:
	case ir.Goto:
		for i, param := range a.f.Blocks[exit.Target].Params {
			a.pass(exit.Args[i], param, b)
		}
	default:
		for _, arg := range exit.Args {
			a.useWhole(arg, b, exit.Kind != ir.Call)
		}
		exit.EachTarget(func(to *ir.BlockID) {
			for _, param := range a.f.Blocks[*to].Params {
				a.receiveUnknown(param)
			}
		})
	}
}

func (a *analysis) pass(value, param ir.Var, at ir.BlockID) {
	if a.p.Types[a.f.TypeOf(param)].Kind != ir.DataKind {
		return
	}
	source, target := &a.vars[value], &a.vars[param]
	target.from = append(target.from, passing{value, at})
	if source.block != 0 {
		source.to = append(source.to, passing{param, at})
	} else if source.built == nil && !a.f.Vars[value].IsConst {
		a.receiveUnknown(param)
	}
}

func (a *analysis) reject(param ir.Var) {
	if a.vars[param].isCandidate {
		a.vars[param].isCandidate, a.rejected = false, append(a.rejected, param)
	}
}

func (a *analysis) receiveUnknown(param ir.Var) {
	if !a.vars[param].isOpened {
		a.reject(param)
	}
}

// useWhole rejects a parameter, unless building its object for this use is cheaper than building it on
// every turn of a loop, and nothing can tell the copy from the original.
func (a *analysis) useWhole(v ir.Var, at ir.BlockID, endsFunction bool) {
	state, t := &a.vars[v], a.f.TypeOf(v)
	if !state.isCandidate {
		return
	}
	isPlain := len(a.p.Types[t].Variants) == 1 && a.isImmutable(v, 0) && a.pins[t]&flow.Identity == 0
	if !isPlain || state.isRebuilt && !endsFunction || !a.isAfterLoop(state.block, at) {
		a.reject(v)
	}
	state.isRebuilt = state.isRebuilt || !endsFunction
}

// isAfterLoop reports whether a use is outside its definition's loop, and in no loop that the definition is not in.
func (a *analysis) isAfterLoop(definition, use ir.BlockID) bool {
	if a.loops == nil {
		graph := a.f.CFG()
		a.loops = graph.Loops(graph.Dominators())
	}
	return a.loops.Depth[use] < a.loops.Depth[definition] && a.loops.Contains(a.loops.Innermost[use], definition)
}

// variantPassed gives the variant of a value that goes whole to a parameter. A placeholder has none.
func (a *analysis) variantPassed(value, param ir.Var) (variant int32, ok bool) {
	if c, isConst := a.f.ConstOf(value); isConst {
		if c.Static() == 0 {
			return 0, false
		}
		return a.p.Statics[c.Static()].Variant, true
	}
	if int(value) < len(a.vars) && a.vars[value].built != nil {
		return a.vars[value].built.Variant, true
	}
	return a.vars[param].variant, a.vars[param].isOpened
}

// shapeWeb settles every candidate that exchanges values with the first, and reports whether they are flattened.
func (a *analysis) shapeWeb(first ir.Var) bool {
	s, web := &shape{starts: map[int32]int{}}, []ir.Var{first}
	a.vars[first].isCandidate = false
	arrives := func(variant int32) {
		if _, known := s.starts[variant]; !known {
			s.starts[variant] = len(s.fields)
			for _, field := range a.p.Fields(a.f.TypeOf(first), variant) {
				s.fields = append(s.fields, field.Type)
			}
		}
	}
	for i := 0; i < len(web); i++ {
		state := &a.vars[web[i]]
		if state.isOpened {
			arrives(state.variant)
		}
		for _, link := range slices.Concat(state.from, state.to) {
			other := &a.vars[link.other]
			if other.isCandidate {
				other.isCandidate, web = false, append(web, link.other)
			} else if variant, ok := a.variantPassed(link.other, web[i]); ok {
				arrives(variant)
			}
			if other.built != nil && len(other.built.Args) > 0 {
				s.allocates, s.origin = true, other.built.Origin
			}
		}
	}
	if !s.allocates || len(s.fields) > a.p.Limits.LocalFlattenFields {
		return false
	}
	for _, param := range web {
		a.vars[param].shape = s
	}
	return true
}
