// Package sink moves each allocation, and each other pure statement, into the branch that needs it:
//
//	  e: exn = new Fail x                  switch c [true b1] else b2
//	  switch c [true b1] else b2         b1:
//	b1:                           =>       e: exn = new Fail x
//	  raise e                              raise e
//
// A statement moves only along edges of Switches to blocks that have no other, so never into a loop or
// past a call, and its operands live no longer to speak of. It imports only ssa/ir, ssa/shrink and internal/.
package sink

import (
	"slices"
	"sort"

	"basalt/internal/prim"
	"basalt/ssa/ir"
	"basalt/ssa/ir/cfg"
	"basalt/ssa/shrink"
)

// Run runs the pass.
func Run(p *ir.Program) {
	shrink.After(p, func(_ ir.FuncID, f *ir.Func) bool {
		return len(f.Blocks) > 2 && newSinker(p, f).run()
	})
}

// span holds the first and last blocks, in the dominator tree's preorder, that use a variable.
type span struct {
	first, last int32
	isUsed      bool
}

type sinker struct {
	p          *ir.Program
	f          *ir.Func
	graph      *cfg.Graph[ir.BlockID]
	dominators *cfg.Dominators[ir.BlockID]
	place      []int32 // of each block in the preorder
	isOpen     []bool  // whether statements may pass through the block and its exit
	uses       []span
}

func newSinker(p *ir.Program, f *ir.Func) *sinker {
	s := &sinker{
		p: p, f: f, graph: f.CFG(),
		place: make([]int32, len(f.Blocks)), isOpen: make([]bool, len(f.Blocks)), uses: make([]span, len(f.Vars)),
	}
	s.dominators = s.graph.Dominators()
	for i, b := range s.dominators.Preorder {
		s.place[b] = int32(i)
		s.isOpen[b] = f.Blocks[b].Exit.Kind == ir.Switch && !slices.ContainsFunc(f.Blocks[b].Stmts, showsLiveData)
	}
	return s
}

// showsLiveData reports whether it matters what is alive during a statement.
func showsLiveData(stmt ir.Stmt) bool {
	return stmt.Op == prim.ArrayNew || stmt.Op.Has(prim.Collects) || stmt.Op == prim.CCall
}

func (s *sinker) use(vars []ir.Var, b ir.BlockID) {
	for _, v := range vars {
		if uses, at := &s.uses[v], s.place[b]; uses.isUsed {
			uses.first, uses.last = min(uses.first, at), max(uses.last, at)
		} else {
			*uses = span{first: at, last: at, isUsed: true}
		}
	}
}

// run goes backwards, so that a statement follows those that use it.
func (s *sinker) run() (changed bool) {
	arrivals := make([][]ir.Stmt, len(s.f.Blocks)) // last first
	for _, b := range slices.Backward(s.dominators.Preorder) {
		block := &s.f.Blocks[b]
		s.use(block.Exit.Args, b)
		firstKept := len(block.Stmts)
		for _, stmt := range slices.Backward(block.Stmts) {
			to := s.destination(&stmt, b)
			if s.use(stmt.Args, to); to == b {
				firstKept--
				block.Stmts[firstKept] = stmt
			} else {
				arrivals[to], changed = append(arrivals[to], stmt), true
			}
		}
		block.Stmts = block.Stmts[firstKept:]
	}
	for b, stmts := range arrivals {
		if len(stmts) > 0 {
			slices.Reverse(stmts)
			s.f.Blocks[b].Stmts = append(stmts, s.f.Blocks[b].Stmts...)
		}
	}
	return changed
}

func (s *sinker) destination(stmt *ir.Stmt, b ir.BlockID) ir.BlockID {
	uses := s.uses[stmt.Result]
	if !s.isOpen[b] || !uses.isUsed || !s.isMovable(stmt) {
		return b
	}
	for step := 0; step < s.p.Limits.SinkSteps && s.isOpen[b] && uses.first > s.place[b]; step++ {
		children := s.dominators.Children(b)
		child := children[sort.Search(len(children), func(i int) bool { return s.place[children[i]] > uses.first })-1]
		preds := s.graph.Preds(child)
		if preds[0] != b || preds[len(preds)-1] != b || !s.dominators.Dominates(child, s.dominators.Preorder[uses.last]) {
			break
		}
		b = child
	}
	return b
}

// isMovable leaves out Length, which a later FreezeFirst may change.
func (s *sinker) isMovable(stmt *ir.Stmt) bool {
	return stmt.Op == prim.New || s.p.Effects(s.f, stmt)&(prim.Reads|prim.Writes|prim.Fresh) == 0 && stmt.Op != prim.Length
}
