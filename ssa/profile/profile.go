// Package profile makes a program count its calls and branches, and gives a later build those counts.
// Both passes take the program as closure conversion leaves it, so that a profile owes nothing to the
// optimizer. docs/command.md describes the file. The package imports only ssa/ir and internal/.
package profile

import (
	"cmp"
	"maps"
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/ir"
)

// Instrument adds a Count before each call and at the start of each way out of a Switch. It gives the
// key of each counter, and these are sorted.
//
//	switch xs [Nil b1] else b2   =>   b1:                b2:
//	                                    count 0:w64        count 1:w64
func Instrument(p *ir.Program) []string {
	sites, counters := findSites(p), map[string]uint64{}
	for _, s := range sites {
		counters[s.key()] = 0
	}
	keys := slices.Sorted(maps.Keys(counters))
	for i, key := range keys {
		counters[key] = uint64(i)
	}
	for _, s := range sites {
		s.addCount(p, counters[s.key()])
	}
	return keys
}

func (s site) addCount(p *ir.Program, counter uint64) {
	f := p.Funcs[s.in]
	count := ir.Stmt{Op: prim.Count, Args: []ir.Var{f.NewConst(ir.Const{Type: ir.Word64, Bits: counter})}}
	if block := &f.Blocks[s.block]; s.call != nil {
		block.Stmts = append(slices.Clip(block.Stmts), count)
	} else {
		block.Stmts = append([]ir.Stmt{count}, block.Stmts...)
	}
}

const (
	// The hot sites are the busiest ones that together make this share of all counts.
	hotShare = 0.99
	// In a short run, nothing is worth special treatment.
	leastHot = 1000
)

// Annotate gives each call and branch its count, and sets p.Hot. It reports whether any was in the profile.
func Annotate(p *ir.Program, counts *Profile) (matched bool) {
	sites := findSites(p)
	for _, s := range sites {
		*s.count = counts.of(s)
		matched = matched || *s.count != 0
	}
	if matched {
		forgetOutdated(p, sites)
		p.Hot = hotCount(sites)
	}
	return matched
}

// forgetOutdated drops the counts of each function in which nothing ran, if code that the profile does
// not know now calls it.
func forgetOutdated(p *ir.Program, sites []site) {
	var work []ir.FuncID
	for _, s := range sites {
		if s.call != nil && *s.count == 0 {
			work = append(work, s.call.Callee)
		}
	}
	seen := make([]bool, len(p.Funcs))
	for i := 0; i < len(work); i++ {
		id, f := work[i], p.Funcs[work[i]]
		if seen[id] {
			continue
		}
		if seen[id] = true; f.Busiest() > 0 {
			continue
		}
		for b := range f.Blocks {
			f.Blocks[b].Exit.EachCount(func(c *ir.Count) { *c = 0 })
		}
		f.EachCall(func(_ ir.BlockID, call *ir.Exit) { work = append(work, call.Callee) })
	}
}

func hotCount(sites []site) ir.Count {
	counts, total := make([]ir.Count, len(sites)), 0.0
	for i, s := range sites {
		counts[i] = *s.count
		total += s.count.Runs()
	}
	slices.SortFunc(counts, func(a, b ir.Count) int { return cmp.Compare(b, a) })
	i := 0
	for covered := counts[0].Runs(); covered < hotShare*total && i+1 < len(counts); covered += counts[i].Runs() {
		i++
	}
	return max(counts[i], leastHot)
}
