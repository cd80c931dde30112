package rssa

import (
	"basalt/internal/prim"
	"basalt/rssa/escape"
	"basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// PlaceOnStack moves to the stack the objects that die with their frame. A function may then have
// no use for the heap, which its callers gain from, so the summaries are made again.
func PlaceOnStack(p *ir.Program) {
	if escape.Analyse(p).PlaceOnStack() {
		p.Summaries = summarise(p)
	}
}

// ForceOnStack moves to the stack those of the wanted allocations that are safe there. The analysis explains the rest.
func ForceOnStack(p *ir.Program, wanted map[*ssa.Stmt]bool) *escape.Analysis {
	a := escape.Analyse(p)
	a.ForceOnStack(wanted)
	p.Summaries = summarise(p)
	return a
}

// CountStack makes the program count the bytes of its stack objects, for gc-summary.
func CountStack(p *ir.Program) {
	p.EachFunc(func(_ ssa.FuncID, f *ssa.Func) {
		for b := range f.Blocks {
			block := &f.Blocks[b]
			for _, s := range block.Stmts {
				if s.Mode == ssa.OnStack {
					bytes := f.NewConst(ssa.Const{Type: ssa.Word64, Bits: uint64(p.Layouts[f.TypeOf(s.Result)].Variants[s.Variant].Size)})
					block.Stmts = append(block.Stmts, ssa.Stmt{Op: prim.CountStack, Args: []ssa.Var{bytes}})
				}
			}
		}
	})
	p.Summaries = summarise(p)
}
