// Package hoist takes overflow and bounds checks out of counted loops. A check whose operands grow
// evenly from turn to turn passes on every turn if it passes on the first and the last, so those two
// are tried before the loop. If they pass, a copy of the loop runs without the checks; if not, the
// original runs, and raises what it would have raised, when it would have:
//
//	b1(i): if n <= i goto out              if n - 1 >= length a goto b1(0) else goto fast(0)
//	       guard length a <= i      =>     b1(i):   as before
//	       ... goto b1(i + 1)              fast(i): if n <= i goto out; ... goto fast(i + 1)
//
// A short loop would not repay its tests, but they may in turn be decided at the ends of the loop around
// it. Then the whole nest gets a copy without checks.
//
// The copy's arithmetic is marked NoWrap, which lets LLVM vectorise it. So Unmark must come before any
// pass that moves or merges statements. It imports only ssa/ir, ssa/repair, ssa/shrink and internal/.
package hoist

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/ir"
	"basalt/ssa/ir/cfg"
	"basalt/ssa/repair"
	"basalt/ssa/shrink"
)

// Run runs the pass.
func Run(p *ir.Program) {
	shrink.After(p, func(_ ir.FuncID, f *ir.Func) bool {
		if !f.HasStmt(func(s *ir.Stmt) bool { return s.Op == prim.Guard }) {
			return false
		}
		var copied []ir.Var
		for _, l := range findLoops(p, f) {
			copied = append(copied, l.split()...)
		}
		if copied != nil {
			repair.Variables(f, copied)
		}
		return copied != nil
	})
}

// Unmark drops the marks that Run left, which hold only behind its tests.
func Unmark(p *ir.Program) {
	for _, f := range p.Funcs {
		for _, block := range f.Blocks {
			for i := range block.Stmts {
				if s := &block.Stmts[i]; s.Mode == ir.NoWrap {
					s.Mode = ir.Plain
				}
			}
		}
	}
}

// findLoops gives the small loops without calls that have checks to lose: first the nests, then the innermost loops.
func findLoops(p *ir.Program, f *ir.Func) (found []*loop) {
	g := f.CFG()
	dominators := g.Dominators()
	loops := g.Loops(dominators)
	bodies, sizes, heights := make([][]ir.BlockID, len(f.Blocks)), make([]int, len(f.Blocks)), make([]int, len(f.Blocks))
	for _, b := range g.Order {
		size := 1 + len(f.Blocks[b].Stmts)
		if f.Blocks[b].Exit.Kind == ir.Call {
			size += p.Limits.HoistLoopSize
		}
		// No loop that has a block three levels down is wanted, so none above that one is told of the block.
		for header, level := loops.Innermost[b], 1; header != 0 && level <= 3; header, level = loops.Outer[header], level+1 {
			bodies[header], sizes[header], heights[header] = append(bodies[header], b), sizes[header]+size, max(heights[header], level)
		}
	}
	var nests []*loop
	within := map[ir.BlockID][]*loop{}
	for height := 1; height <= 2; height++ {
		for _, header := range loops.Headers {
			if heights[header] != height || sizes[header] > p.Limits.HoistLoopSize || height == 2 && within[header] == nil {
				continue
			}
			switch l := analyse(p, f, g, dominators, bodies[header]); {
			case height == 1 && l.conditions != nil:
				found, within[loops.Outer[header]] = append(found, l), append(within[loops.Outer[header]], l)
			case height == 2 && l.adoptAll(within[header]):
				nests = append(nests, l)
			}
		}
	}
	return append(nests, found...)
}

// loop is a counted loop, and the checks that it can lose.
type loop struct {
	p      *ir.Program
	f      *ir.Func
	header ir.BlockID
	body   []ir.BlockID // from the header, in reverse postorder
	preds  []ir.BlockID // of the header, from outside

	definitions   map[ir.Var]ir.Stmt // of the variables of the body; a parameter's has no Op
	steps         map[ir.Var]step    // of the header's parameters that count
	growths       map[ir.Var]growth
	exit          exitTest
	wrappingSteps []ir.Var  // the counters' next values that an Add63 or Sub63 gives
	conditions    []ir.Var  // of the guards that go, and of the adopted tests
	adopted       []*tester // the tests of the inner loops, which no block holds
}

// split puts the tests and the copy in place, and gives the variables that now have two definitions.
func (l *loop) split() (copied []ir.Var) {
	f := l.f
	start := f.NewBlock(f.NewVarsLike(f.Blocks[l.header].Params)...)
	for _, b := range l.preds {
		f.Blocks[b].Exit.EachTarget(func(to *ir.BlockID) {
			if *to == l.header {
				*to = start
			}
		})
	}
	t := newTester(l, f.Blocks[start].Params, l.p.Limits.HoistTurns)
	t.testAll()
	last := t.placeAt(start)

	first := ir.BlockID(len(f.Blocks))
	for _, b := range l.body {
		block := f.Blocks[b]
		block.Params, block.Stmts = slices.Clone(block.Params), nil
		copied = append(copied, block.Params...)
		testers := slices.DeleteFunc(append([]*tester{t}, l.adopted...), func(t *tester) bool { return !t.everyTurn(b) })
		for _, s := range f.Blocks[b].Stmts {
			if s.Op == prim.Guard && slices.ContainsFunc(testers, func(t *tester) bool { return slices.Contains(t.conditions, s.Args[0]) }) {
				continue
			}
			if s.Args = slices.Clone(s.Args); s.Result != 0 {
				copied = append(copied, s.Result)
			}
			if slices.ContainsFunc(testers, func(t *tester) bool { return t.noWrap[s.Result] }) {
				s.Op, s.Mode = s.Op.Unwrapped(), ir.NoWrap
			}
			block.Stmts = append(block.Stmts, s)
		}
		block.Exit.Args, block.Exit.Cases = slices.Clone(block.Exit.Args), slices.Clone(block.Exit.Cases)
		block.Exit.EachTarget(func(to *ir.BlockID) {
			if i := slices.Index(l.body, *to); i >= 0 {
				*to = first + ir.BlockID(i)
			}
		})
		f.Blocks = append(f.Blocks, block)
	}
	f.Blocks[last].Exit = ir.Jump(first, slices.Clone(f.Blocks[start].Params)...)
	return copied
}

// adoptAll makes checks of the tests of the inner loops, and reports whether this loop's ends decide them all.
func (l *loop) adoptAll(inner []*loop) bool {
	for _, in := range inner {
		entry := in.preds[0]
		if len(in.preds) > 1 || l.f.Blocks[entry].Exit.Kind != ir.Goto || !l.everyTurn(entry) {
			return false
		}
		t := newTester(in, l.f.Blocks[entry].Exit.Args, 0)
		t.testAll()
		for _, s := range t.code {
			if s.Op != prim.Guard {
				l.definitions[s.Result] = s
			} else if l.conditions = append(l.conditions, s.Args[0]); !l.isDecidedAtEnds(s.Args[0]) {
				return false
			}
		}
		l.adopted = append(l.adopted, t)
	}
	return true
}

// everyTurn reports whether a block runs on every turn that passes the exit test and comes round, and on no other.
func (l *loop) everyTurn(b ir.BlockID) bool { return slices.Contains(l.exit.always, b) }

type (
	graph      = cfg.Graph[ir.BlockID]
	dominators = cfg.Dominators[ir.BlockID]
)
