package inline

import (
	"cmp"
	"slices"

	"basalt/internal/parallel"
	"basalt/ssa/ir"
	"basalt/ssa/shrink"
)

// DefaultThreshold gives the threshold that suits a program that is not yet optimized.
func DefaultThreshold(p *ir.Program) int {
	if p.Size() <= p.Limits.InlineSmallProgram {
		return p.Limits.InlineInSmall
	}
	return p.Limits.InlineInLarge
}

// Leaves inlines the smallest functions wherever they are called: arithmetic, accessors and wrappers.
// It is meant to run early, so that the flow analyses see each use apart.
func Leaves(p *ir.Program) {
	run(p, 4*p.Limits.InlineLeaf, func(s site) bool {
		return s.isFree() || !s.isCold && !s.callee.hasCall && !s.callee.isSlow && s.callee.cost <= p.Limits.InlineLeaf
	})
}

// Functions inlines calls from the bottom of the call graph up, wherever the callee costs no more than
// its call deserves. The threshold is what a plain call in a loop deserves, in rough machine instructions.
func Functions(p *ir.Program, threshold int) {
	run(p, max(4*threshold, p.Limits.InlineLeaf), func(s site) bool { return s.isFree() || s.callee.cost <= s.budget(threshold, p.Limits.InlineCopies) })
}

// site is a call that could be inlined.
type site struct {
	callee     *summary
	calls      int // of the callee, in the whole program
	callCost   int
	loopDepth  int
	knownArgs  int // constants and new objects that the callee examines
	isCold     bool
	isHot      bool // by a profile, as is the next
	neverRan   bool
	isRepeated bool // the caller is recursive
	isTopLevel bool
	isExamined bool // the caller goes on to test or take apart a result
}

// isFree reports whether the callee is no larger than its call.
func (s site) isFree() bool { return s.callee.cost <= s.callCost && !s.callee.hasLoop }

func (s site) budget(threshold, mostCopies int) int {
	switch {
	case s.isCold, s.neverRan, s.isTopLevel && s.callee.hasLoop: // top-level code is compiled cheaply
		return 0
	case s.calls == 1, s.isHot:
		return 4 * threshold
	case s.isTopLevel:
		return threshold / 4
	}
	budget := threshold / 3
	switch {
	case s.callee.isSlow:
	case s.loopDepth > 0:
		budget = threshold + threshold/2*min(s.loopDepth-1, 2)
	case s.isRepeated:
		budget = threshold / 2
	}
	bonuses := min(s.knownArgs, 2)
	if s.callee.givesKnown && s.isExamined {
		bonuses++
	}
	budget += bonuses * threshold / 2
	if copies := s.calls * s.callee.cost; s.loopDepth == 0 && copies > mostCopies*threshold {
		return budget / 2
	} else if !s.callee.isSlow && copies <= 2*threshold {
		return max(budget, threshold)
	}
	return budget
}

// inliner runs one policy over the program.
type inliner struct {
	p         *ir.Program
	calls     *ir.CallGraph
	wants     func(site) bool
	summaries []summary
	entries   []ir.Count
	// A function may inline a candidate of a lower level, which is finished by then.
	candidate []bool
	level     []int
}

// run considers only callees that start at or below maxCost.
func run(p *ir.Program, maxCost int, wants func(site) bool) {
	p.DropUncalled()
	n := len(p.Funcs)
	in := &inliner{
		p: p, calls: p.CallGraph(), wants: wants, entries: p.EntryCounts(),
		summaries: make([]summary, n), candidate: make([]bool, n), level: make([]int, n),
	}
	p.EachFunc(func(id ir.FuncID, f *ir.Func) {
		if !f.TopLevel {
			s := summarize(id, f)
			in.summaries[id], in.candidate[id] = s, s.cost <= maxCost && !s.isRecursive
		}
	})
	pool := shrink.NewPool(p)
	for _, level := range in.levels() {
		parallel.Each(len(level), func(i int) string { return p.Funcs[level[i]].Name }, func(i int) {
			id, f := level[i], p.Funcs[level[i]]
			if !in.inlineInto(id) {
				return
			}
			if pool.Func(f); introduceLoop(id, f) {
				pool.Func(f)
			}
			if in.candidate[id] {
				in.summaries[id] = summarize(id, f)
			}
		})
	}
	p.DropUncalled()
}

// levels groups the functions so that each comes after the candidates that it calls, except where those
// form a cycle. Leaving out the other functions breaks most of the call graph's cycles.
func (in *inliner) levels() [][]ir.FuncID {
	succs := make([][]int32, len(in.p.Funcs)+1)
	for id, callees := range in.calls.Callees {
		caller := node(ir.FuncID(id))
		succs[root] = append(succs[root], caller)
		for _, callee := range callees {
			if in.candidate[callee] {
				succs[caller] = append(succs[caller], node(callee))
			}
		}
	}
	// The search starts from the last of these, and finishes its start last: so large ones go last.
	slices.SortStableFunc(succs[root], func(a, b int32) int { return in.summaries[a-1].cost - in.summaries[b-1].cost })
	var levels [][]ir.FuncID
	graph := graphOf(succs)
	for _, n := range slices.Backward(graph.Order[1:]) {
		level := 0
		for _, callee := range succs[n] {
			if !graph.Retreats(n, callee) {
				level = max(level, in.level[callee-1]+1)
			}
		}
		if in.level[n-1] = level; level == len(levels) {
			levels = append(levels, nil)
		}
		levels[level] = append(levels[level], ir.FuncID(n-1))
	}
	return levels
}

// sites gives the calls in a function that could be inlined, by block, the busiest and those in inner loops first.
func (in *inliner) sites(id ir.FuncID) (blocks []ir.BlockID, describe func(ir.BlockID) site) {
	f := in.p.Funcs[id]
	f.EachCall(func(b ir.BlockID, call *ir.Exit) {
		if in.candidate[call.Callee] && in.level[call.Callee] < in.level[id] && !in.summaries[call.Callee].isRecursive {
			blocks = append(blocks, b)
		}
	})
	if len(blocks) == 0 {
		return nil, nil
	}
	cold, known, depths := coldBlocks(f), knownValues(f), make([]int32, len(f.Blocks))
	if hasLoop(f) {
		graph := f.CFG()
		depths = graph.Loops(graph.Dominators()).Depth
		slices.SortStableFunc(blocks, func(a, b ir.BlockID) int { return int(depths[b] - depths[a]) })
	}
	slices.SortStableFunc(blocks, func(a, b ir.BlockID) int { return cmp.Compare(f.Blocks[b].Exit.Count, f.Blocks[a].Exit.Count) })
	examined := examinedValues(f)
	return blocks, func(b ir.BlockID) site {
		call := &f.Blocks[b].Exit
		s := site{
			callee: &in.summaries[call.Callee], calls: int(in.calls.Sites[call.Callee]), callCost: exitCost(call),
			loopDepth: int(depths[b]), isRepeated: in.calls.Recursive[id], isTopLevel: f.TopLevel,
			isHot: in.p.IsHot(call.Count), neverRan: call.Count == ir.Never,
		}
		s.isCold = cold[b] && !cold[0] || s.callee.alwaysRaises
		s.isExamined = call.Target != 0 && slices.ContainsFunc(f.Blocks[call.Target].Params, func(v ir.Var) bool { return examined[v] })
		for i, arg := range call.Args {
			if known[arg] && s.callee.examined>>i&1 != 0 {
				s.knownArgs++
			}
		}
		return s
	}
}

func (in *inliner) inlineInto(id ir.FuncID) (changed bool) {
	f := in.p.Funcs[id]
	size := f.Size()
	blocks, describe := in.sites(id)
	for _, b := range blocks {
		call, s := f.Blocks[b].Exit, describe(b)
		added := in.p.Funcs[call.Callee].Size()
		if in.wants(s) && (size+added <= in.p.Limits.InlineGrowth || added <= in.p.Limits.InlineTrivial || s.isFree()) {
			entry := splice(in.p, f, in.p.Funcs[call.Callee], call)
			shareCounts(f.Blocks[entry:], call.Count, in.entries[call.Callee])
			f.Blocks[b].Exit, changed = ir.Jump(entry, call.Args...), true
			size += added - 2 // the call and the return go
		}
	}
	return changed
}

// shareCounts leaves a copy of a function the part of its counts that is due to one of its calls.
func shareCounts(copied []ir.Block, call, allCalls ir.Count) {
	if call == 0 {
		return
	}
	share := call.Runs() / max(allCalls.Runs(), call.Runs(), 1)
	for b := range copied {
		copied[b].Exit.EachCount(func(c *ir.Count) {
			if *c != 0 {
				*c = ir.CountOf(c.Runs() * share)
			}
		})
	}
}
