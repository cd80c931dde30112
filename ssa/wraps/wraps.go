// Package wraps lets a sum or product that wraps at 63 bits do so once, after its loop. The low bits of such
// arithmetic do not depend on the top one, and without the two shifts LLVM can vectorise it:
//
//	b1(sum): ...                       b1(sum): ...
//	  next = add63 sum, x       =>       next = add sum, x
//	  goto b1(next)                      goto b1(next)
//	b2: return sum                     b2: return wrap63 sum
//
// It imports only ssa/ir and internal/.
package wraps

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/ir"
	"basalt/ssa/ir/cfg"
)

// Run runs the pass.
func Run(p *ir.Program) {
	for _, f := range p.Funcs {
		if len(f.Blocks) > 1 && f.HasStmt(wraps) {
			g := f.CFG()
			w := &web{f: f, loops: g.Loops(g.Dominators()), vars: make([]variable, len(f.Vars))}
			w.link()
			w.choose()
			w.rewrite()
		}
	}
}

func wraps(s *ir.Stmt) bool { return s.Op != s.Op.Unwrapped() }

// A web is how the values of a function flow into its wrapping arithmetic and its blocks' parameters.
type web struct {
	f     *ir.Func
	loops *cfg.Loops[ir.BlockID]
	vars  []variable
}

type variable struct {
	block   ir.BlockID
	isParam bool
	inputs  []ir.Var
	feeds   []ir.Var
	narrow  bool // it always fits 63 bits
	free    bool // and nothing in its loop looks at its top bit
	loose   bool // that bit is now wrong
}

func (w *web) flow(from, to ir.Var) {
	w.vars[from].feeds, w.vars[to].inputs = append(w.vars[from].feeds, to), append(w.vars[to].inputs, from)
}

// link starts from the hope that every parameter is narrow.
func (w *web) link() {
	for b, block := range w.f.Blocks {
		for _, v := range block.Params {
			w.vars[v].block, w.vars[v].isParam, w.vars[v].narrow = ir.BlockID(b), true, b != 0 && w.f.TypeOf(v) == ir.Word64
		}
		for i := range block.Stmts {
			s := &block.Stmts[i]
			w.vars[s.Result].block, w.vars[s.Result].narrow = ir.BlockID(b), wraps(s) || s.Op == prim.Wrap63
			if wraps(s) {
				w.flow(s.Args[0], s.Result)
				w.flow(s.Args[1], s.Result)
			}
		}
	}
	for _, block := range w.f.Blocks {
		if block.Exit.Kind == ir.Goto {
			for i, arg := range block.Exit.Args {
				w.flow(arg, w.f.Blocks[block.Exit.Target].Params[i])
			}
			continue
		}
		block.Exit.EachTarget(func(to *ir.BlockID) {
			for _, v := range w.f.Blocks[*to].Params {
				w.vars[v].narrow = false
			}
		})
	}
}

// spread visits the variables for which start holds, and then any that a visit gives.
func (w *web) spread(start func(v ir.Var) bool, visit func(v *variable, also func(ir.Var))) {
	var work []ir.Var
	for v := range w.vars {
		if start(ir.Var(v)) {
			work = append(work, ir.Var(v))
		}
	}
	for i := 0; i < len(work); i++ {
		visit(&w.vars[work[i]], func(v ir.Var) { work = append(work, v) })
	}
}

func (w *web) isWide(v ir.Var) bool {
	if c, constant := w.f.ConstOf(v); constant {
		return prim.Signed(c.Bits, 63) != int64(c.Bits)
	}
	return !w.vars[v].narrow
}

// isInLoopOf reports whether a block is in the innermost loop that defines v.
func (w *web) isInLoopOf(b ir.BlockID, v ir.Var) bool {
	own, loop := w.loops.Innermost[w.vars[v].block], w.loops.Innermost[b]
	for loop != 0 && w.loops.Depth[loop] > w.loops.Depth[own] {
		loop = w.loops.Outer[loop]
	}
	return loop == own
}

func (w *web) choose() {
	w.spread(w.isWide, func(v *variable, also func(ir.Var)) {
		for _, fed := range v.feeds {
			if param := &w.vars[fed]; param.isParam && param.narrow {
				param.narrow = false
				also(fed)
			}
		}
	})
	for i := range w.vars {
		v := &w.vars[i]
		v.free = v.narrow && v.inputs != nil && w.loops.Innermost[v.block] != 0
	}
	w.eachOperand(func(b ir.BlockID, _ int, operand *ir.Var, to ir.Var) {
		if to == 0 && w.isInLoopOf(b, *operand) {
			w.vars[*operand].free = false
		}
	})
	w.spread(func(v ir.Var) bool { return !w.vars[v].free }, func(v *variable, also func(ir.Var)) {
		for _, input := range v.inputs {
			if w.vars[input].free && w.isInLoopOf(v.block, input) {
				w.vars[input].free = false
				also(input)
			}
		}
	})
	w.spread(func(v ir.Var) bool { return w.vars[v].free && !w.vars[v].isParam }, func(v *variable, also func(ir.Var)) {
		if v.free && !v.loose {
			v.loose = true
			for _, fed := range v.feeds {
				also(fed)
			}
		}
	})
}

// eachOperand visits each use, with the number of statements before it, and the variable that it feeds or else zero.
func (w *web) eachOperand(visit func(b ir.BlockID, before int, operand *ir.Var, to ir.Var)) {
	for b := range w.f.Blocks {
		block := &w.f.Blocks[b]
		for i, s := range block.Stmts {
			if !wraps(&s) {
				s.Result = 0
			}
			for j := range s.Args {
				visit(ir.BlockID(b), i, &s.Args[j], s.Result)
			}
		}
		for j := range block.Exit.Args {
			var to ir.Var
			if block.Exit.Kind == ir.Goto {
				to = w.f.Blocks[block.Exit.Target].Params[j]
			}
			visit(ir.BlockID(b), len(block.Stmts), &block.Exit.Args[j], to)
		}
	}
}

func (w *web) rewrite() {
	type insertion struct {
		block  ir.BlockID
		before int
		stmt   ir.Stmt
	}
	var insertions []insertion
	w.eachOperand(func(b ir.BlockID, before int, operand *ir.Var, to ir.Var) {
		if w.vars[*operand].loose && !w.vars[to].loose {
			wrap := ir.Stmt{Op: prim.Wrap63, Result: w.f.NewVar(ir.Word64, ""), Args: []ir.Var{*operand}}
			*operand, insertions = wrap.Result, append(insertions, insertion{b, before, wrap})
		}
	})
	for _, block := range w.f.Blocks {
		for i, s := range block.Stmts {
			if w.vars[s.Result].loose {
				block.Stmts[i].Op = s.Op.Unwrapped()
			}
		}
	}
	for _, in := range slices.Backward(insertions) {
		w.f.Blocks[in.block].Stmts = slices.Insert(w.f.Blocks[in.block].Stmts, in.before, in.stmt)
	}
}
