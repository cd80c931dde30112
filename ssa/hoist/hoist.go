// Package hoist takes overflow and bounds checks out of counted loops. A check whose operands grow
// evenly from turn to turn passes on every turn if it passes on the first and the last, so those two
// are tried before the loop. If they pass, a copy of the loop runs without the checks; if not, the
// original runs, and raises what it would have raised, when it would have:
//
//	b1(i): if n <= i goto out              if n - 1 >= length a goto b1(0) else goto fast(0)
//	       guard length a <= i      =>     b1(i):   as before
//	       ... goto b1(i + 1)              fast(i): if n <= i goto out; ... goto fast(i + 1)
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

// findLoops gives the small innermost loops without calls that have checks to lose.
func findLoops(p *ir.Program, f *ir.Func) (found []*loop) {
	g := f.CFG()
	dominators := g.Dominators()
	loops := g.Loops(dominators)
	bodies, unfit := make([][]ir.BlockID, len(f.Blocks)), make([]bool, len(f.Blocks))
	for _, b := range g.Order {
		header := loops.Innermost[b]
		bodies[header] = append(bodies[header], b)
		unfit[header] = unfit[header] || f.Blocks[b].Exit.Kind == ir.Call
	}
	for _, header := range loops.Headers {
		unfit[loops.Outer[header]] = true
		size := 0
		for _, b := range bodies[header] {
			size += 1 + len(f.Blocks[b].Stmts)
		}
		if !unfit[header] && size <= p.Limits.HoistLoopSize {
			if l := analyse(p, f, g, dominators, bodies[header]); l != nil {
				found = append(found, l)
			}
		}
	}
	return found
}

// loop is a counted loop, and the checks that it can lose.
type loop struct {
	p      *ir.Program
	f      *ir.Func
	header ir.BlockID
	body   []ir.BlockID // from the header, in reverse postorder
	preds  []ir.BlockID // of the header, from outside

	definitions   map[ir.Var]ir.Stmt // of the variables of the body; a parameter's has no Op
	steps         map[ir.Var]int64   // of the header's parameters that count
	growths       map[ir.Var]growth
	exit          exitTest
	wrappingSteps []ir.Var // the counters' next values that an Add63 or Sub63 gives
	conditions    []ir.Var // of the guards that go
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
	t := newTester(l, start)
	t.testAll()

	first := ir.BlockID(len(f.Blocks))
	for _, b := range l.body {
		block := f.Blocks[b]
		block.Params, block.Stmts = slices.Clone(block.Params), nil
		copied = append(copied, block.Params...)
		for _, s := range f.Blocks[b].Stmts {
			if s.Op == prim.Guard && slices.Contains(l.conditions, s.Args[0]) && l.everyTurn(b) {
				continue
			}
			if s.Args = slices.Clone(s.Args); s.Result != 0 {
				copied = append(copied, s.Result)
			}
			if t.noWrap[s.Result] && l.everyTurn(b) {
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
	f.Blocks[t.current].Exit = ir.Jump(first, slices.Clone(f.Blocks[start].Params)...)
	return copied
}

// everyTurn reports whether a block runs on every turn that passes the exit test and comes round, and on no other.
func (l *loop) everyTurn(b ir.BlockID) bool { return slices.Contains(l.exit.always, b) }

type (
	graph      = cfg.Graph[ir.BlockID]
	dominators = cfg.Dominators[ir.BlockID]
)
