package rssa

import (
	"maps"
	"slices"

	"basalt/internal/prim"
	"basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// SampleAllocations offers each object of the heap to the profiler, with the number of its type's name. If the
// profiler follows objects, it is also told before a region's are freed. The pass gives the names, sorted.
//
//	a = new x                a = new x; sample a, 3:w64, 16:w64
//	regionRelease m    =>    sampleRelease m; regionRelease m
//
// Placements must be settled, and there are no limit checks yet. Neither new statement collects.
func SampleAllocations(p *ir.Program, follows bool) (typeNames []string) {
	isSampled := func(f *ssa.Func, s *ssa.Stmt) bool { return s.Op == prim.ArrayNew || p.Allocates(f, s) > 0 }
	numbers := map[string]uint64{}
	for _, f := range p.Funcs {
		for b := range f.Blocks {
			for i := range f.Blocks[b].Stmts {
				if s := &f.Blocks[b].Stmts[i]; isSampled(f, s) {
					numbers[p.Types[f.TypeOf(s.Result)].Name] = 0
				}
			}
		}
	}
	typeNames = slices.Sorted(maps.Keys(numbers))
	for i, name := range typeNames {
		numbers[name] = uint64(i)
	}
	p.EachFunc(func(_ ssa.FuncID, f *ssa.Func) {
		word := func(n uint64) ssa.Var { return f.NewConst(ssa.Const{Type: ssa.Word64, Bits: n}) }
		for b := range f.Blocks {
			var stmts []ssa.Stmt
			for _, s := range f.Blocks[b].Stmts {
				if s.Op == prim.RegionRelease && follows {
					stmts = append(stmts, ssa.Stmt{Op: prim.SampleRelease, Args: slices.Clone(s.Args), Origin: s.Origin})
				}
				if stmts = append(stmts, s); isSampled(f, &s) {
					args := []ssa.Var{s.Result, word(numbers[p.Types[f.TypeOf(s.Result)].Name]), word(uint64(p.Allocates(f, &s)))}
					stmts = append(stmts, ssa.Stmt{Op: prim.Sample, Args: args, Origin: s.Origin})
				}
			}
			f.Blocks[b].Stmts = stmts
		}
	})
	return typeNames
}
