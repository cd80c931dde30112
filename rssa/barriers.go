package rssa

import (
	"basalt/internal/prim"
	"basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// InsertBarriers marks the stores that may make an old object point to a young one. A store needs no
// barrier if its value cannot point into the heap, or if its object was built earlier in the same block:
// after InsertLimitChecks, nothing can have moved that out of the nursery, if it started there.
func InsertBarriers(p *ir.Program) {
	p.EachFunc(func(_ ssa.FuncID, f *ssa.Func) {
		builtIn := make([]*ssa.Block, len(f.Vars))
		for b := range f.Blocks {
			block := &f.Blocks[b]
			for i := range block.Stmts {
				s := &block.Stmts[i]
				if s.Op == prim.New && !ir.IsPretenured(s) {
					builtIn[s.Result] = block
				}
				if storesPointer(p, f, s) && builtIn[s.Args[0]] != block {
					s.Mode = ssa.Barrier
				}
			}
		}
	})
}

func storesPointer(p *ir.Program, f *ssa.Func, s *ssa.Stmt) bool {
	switch s.Op {
	case prim.Set, prim.ArraySet, prim.Link:
		return p.Traced(f, s.Args[len(s.Args)-1])
	case prim.ArrayCopy:
		return len(p.Layouts[f.TypeOf(s.Args[0])].Variants[0].Pointers) > 0
	}
	return false
}
