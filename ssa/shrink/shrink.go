// Package shrink is the one shrinker, which every SSA pass leans on to clean up after it. It propagates
// copies and constants, folds primitives and what is taken from known objects, drops dead code and
// needless block parameters, merges and threads blocks, and finds tail calls and guards:
//
//	  t: pair = new x, 1:w32                   c: bool = addOverflows x, 1:w32
//	  goto b1(t)                               guard c, $Overflow
//	b1(u: pair):                               tailcall f(x)
//	  y: w32 = get .1 u
//	  c: bool = addOverflows x, y       =>
//	  switch c [true b2] else b3
//	b2:
//	  raise $Overflow
//	b3:
//	  call f(x) to b4
//	b4(r: w32):
//	  return r
//
// It assumes nothing of unreachable blocks but that their edges lead somewhere. It leaves every block
// reachable and in reverse postorder, every variable defined or used, equal constants as one variable,
// and each Switch on a Bool in the form above. It never copies a statement that costs anything.
// It imports only ssa/ir and internal/.
package shrink

import (
	"slices"
	"sync"

	"basalt/internal/prim"
	"basalt/ssa/ir"
)

// Program shrinks every function.
func Program(p *ir.Program) {
	After(p, func(ir.FuncID, *ir.Func) bool { return true })
}

// After runs rewrite on every function, in parallel, and shrinks those that it reports as changed.
func After(p *ir.Program, rewrite func(id ir.FuncID, f *ir.Func) (changed bool)) {
	pool := NewPool(p)
	p.EachFunc(func(id ir.FuncID, f *ir.Func) {
		if rewrite(id, f) {
			pool.Func(f)
		}
	})
}

// Repeat rewrites and shrinks each function in turn, until rewrite changes nothing or has run limit times.
func Repeat(p *ir.Program, limit int, rewrite func(f *ir.Func) (changed bool)) {
	pool := NewPool(p)
	p.EachFunc(func(_ ir.FuncID, f *ir.Func) {
		for i := 0; i < limit && rewrite(f); i++ {
			pool.Func(f)
		}
	})
}

// Func shrinks one function. It looks at no other, so functions may be shrunk in parallel.
// For many functions, After or a Pool allocates less.
func Func(p *ir.Program, f *ir.Func) { newShrinker(p).shrink(f) }

// Pool shrinks functions of one program, and reuses its working memory. It is safe for concurrent use.
type Pool struct{ idle sync.Pool }

// NewPool gives a Pool for a program.
func NewPool(p *ir.Program) *Pool {
	return &Pool{idle: sync.Pool{New: func() any { return newShrinker(p) }}}
}

// Func shrinks one function.
func (pool *Pool) Func(f *ir.Func) {
	s := pool.idle.Get().(*shrinker)
	s.shrink(f)
	pool.idle.Put(s)
}

type shrinker struct {
	p            *ir.Program
	roundingMode bool // whether it may change
	signals      bool // whether the program can handle any
	f            *ir.Func
	again        bool // whether another round would find more

	vars      []varState
	blocks    []blockState
	order     []ir.BlockID // the reachable blocks, in reverse postorder
	constants map[ir.Const]ir.Var

	// Buffers.
	stmts     []ir.Stmt
	varStack  []ir.Var
	stack     []ir.BlockID
	flows     []flow
	newVars   []ir.VarInfo
	newBlocks []ir.Block
}

// varState is what one round knows of a variable.
type varState struct {
	def      ir.Stmt    // its Op is zero for a parameter or constant
	bounds   prim.Range // of the result of def
	alias    ir.Var     // what replaces it; a constant that stays has itself
	incoming ir.Var     // of a parameter: what the Gotos so far pass, or differs
	block    ir.BlockID // of a parameter
	index    int32      // of a parameter
	uses     int32
	node     int32 // in the graph of flows
}

// blockState is what one round knows of a block.
type blockState struct {
	preds               int32      // how many edges lead here
	gotosSeen           int32      // how many of those are Gotos that were simplified already
	left                int32      // how many successors the search has yet to try
	firstGoto, nextGoto ir.BlockID // list the blocks with a Goto to one block, each plus one
	renamed             ir.BlockID
	found, open         bool // by the search
	isHeader            bool // an edge retreats to it
	fixedParams         bool // the entry, or a call leads here
	simplified          bool
}

func newShrinker(p *ir.Program) *shrinker {
	return &shrinker{p: p, roundingMode: p.SetsRoundingMode(), signals: p.HandlesSignals()}
}

func (s *shrinker) shrink(f *ir.Func) {
	s.f, s.again = f, true
	s.search()
	for round := 0; s.again && round < s.p.Limits.ShrinkRounds; round++ {
		s.again = false
		s.resetVars()
		if s.simplifyBlocks() {
			s.search()
		}
		s.aliasLoopParams()
		s.dropDeadCode()
		if s.simplifyEdges(); s.again {
			s.search()
		}
	}
	s.compact()
}

// zeroed gives n zero elements, in buffer if they fit.
func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

func (s *shrinker) resetVars() {
	s.vars = zeroed(s.vars, len(s.f.Vars))
	const slowToClear = 100
	if s.constants == nil || len(s.constants) > slowToClear {
		s.constants = map[ir.Const]ir.Var{}
	}
	clear(s.constants)
}

func (s *shrinker) newVar(t ir.TypeID) ir.Var {
	s.vars = append(s.vars, varState{})
	return s.f.NewVar(t, "")
}

func (s *shrinker) constant(c ir.Const) ir.Var {
	v, known := s.constants[c]
	if !known {
		v = s.f.NewConst(c)
		s.vars = append(s.vars, varState{alias: v})
		s.constants[c] = v
	}
	return v
}

// resolve gives the variable that now stands for v.
func (s *shrinker) resolve(v ir.Var) ir.Var {
	for {
		alias := s.vars[v].alias
		if alias == 0 {
			c, isConst := s.f.ConstOf(v)
			if !isConst {
				return v
			}
			if alias = s.constants[c]; alias == 0 {
				alias, s.constants[c] = v, v
			}
			s.vars[v].alias = alias
		}
		if alias == v {
			return v
		}
		v = alias
	}
}

func (s *shrinker) resolveAll(vars []ir.Var) {
	for i, v := range vars {
		vars[i] = s.resolve(v)
	}
}

// search orders the reachable blocks and notes the edges into each. It is cfg.New without the
// allocations, and with the kinds of the edges.
func (s *shrinker) search() {
	s.blocks = zeroed(s.blocks, len(s.f.Blocks))
	s.order, s.stack = s.order[:0], s.stack[:0]
	s.blocks[0].fixedParams = true
	s.open(0)
	for len(s.stack) > 0 {
		b := s.stack[len(s.stack)-1]
		state, exit := &s.blocks[b], &s.f.Blocks[b].Exit
		if state.left == 0 {
			state.open = false
			s.order, s.stack = append(s.order, b), s.stack[:len(s.stack)-1]
			continue
		}
		state.left--
		to := successor(exit, int(state.left))
		if to == 0 {
			continue
		}
		target := &s.blocks[to]
		target.preds++
		target.isHeader = target.isHeader || target.open
		target.fixedParams = target.fixedParams || exit.Kind == ir.Call
		if exit.Kind == ir.Goto {
			state.nextGoto, target.firstGoto = target.firstGoto, b+1
		}
		if !target.found {
			s.open(to)
		}
	}
	slices.Reverse(s.order)
}

func (s *shrinker) open(b ir.BlockID) {
	state := &s.blocks[b]
	state.found, state.open, state.left = true, true, int32(len(s.f.Blocks[b].Exit.Cases)+2)
	s.stack = append(s.stack, b)
}

// successor numbers an exit's edges: its Cases, then Target and Handler, which may be zero.
func successor(exit *ir.Exit, i int) ir.BlockID {
	switch i - len(exit.Cases) {
	case 0:
		return exit.Target
	case 1:
		return exit.Handler
	}
	return exit.Cases[i].Target
}

// eachGoto visits the Gotos to a block, as of the last search.
func (s *shrinker) eachGoto(to ir.BlockID, visit func(*ir.Exit)) {
	for from := s.blocks[to].firstGoto; from != 0; from = s.blocks[from-1].nextGoto {
		visit(&s.f.Blocks[from-1].Exit)
	}
}

// compact renumbers the blocks in order, and the variables as they appear.
func (s *shrinker) compact() {
	f := s.f
	for rank, b := range s.order {
		s.blocks[b].renamed = ir.BlockID(rank)
	}
	renamed := zeroed(s.varStack, len(f.Vars))
	s.varStack, s.newVars, s.newBlocks = renamed, append(s.newVars[:0], ir.VarInfo{}), s.newBlocks[:0]
	rename := func(v ir.Var) ir.Var {
		if renamed[v] == 0 && v != 0 {
			renamed[v] = ir.Var(len(s.newVars))
			s.newVars = append(s.newVars, f.Vars[v])
		}
		return renamed[v]
	}
	renameAll := func(vars []ir.Var) {
		for i, v := range vars {
			vars[i] = rename(v)
		}
	}
	for _, b := range s.order {
		block := &f.Blocks[b]
		renameAll(block.Params)
		for i := range block.Stmts {
			renameAll(block.Stmts[i].Args)
			block.Stmts[i].Result = rename(block.Stmts[i].Result)
		}
		renameAll(block.Exit.Args)
		block.Exit.EachTarget(func(to *ir.BlockID) { *to = s.blocks[*to].renamed })
		s.newBlocks = append(s.newBlocks, *block)
	}
	f.Vars, f.Blocks = overwrite(f.Vars, s.newVars), overwrite(f.Blocks, s.newBlocks)
}

// overwrite gives a copy of items, in the memory of old unless that is too short or far too long.
func overwrite[T any](old, items []T) []T {
	if len(items) > len(old) || cap(old) > 4*len(items)+64 {
		return slices.Clone(items)
	}
	clear(old[copy(old, items):])
	return old[:len(items)]
}
