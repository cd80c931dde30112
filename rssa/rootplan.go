package rssa

import (
	"slices"

	"basalt/internal/prim"
	"basalt/rssa/ir"
	ssa "basalt/ssa/ir"
	"basalt/ssa/ir/cfg"
)

// rootPlan is what InsertRoots knows of a function before it rewrites it.
type rootPlan struct {
	p *ir.Program
	f *ssa.Func
	g *cfg.Graph[ssa.BlockID]

	crosses []bool // by variable: whether it is a pointer that is live across a collection

	// All the rest are by block.
	live       [][]ssa.Var // the variables that cross and are live at its start
	usedSoon   [][]ssa.Var // those used before the next call that may collect, and within the same loop
	cold       []bool      // whether it is the slow path of a limit check
	closesLoop []bool      // whether an edge comes back to it
	loopCalls  []bool      // whether it heads a loop with a call that may collect
}

// planRoots gives nil if no pointer lives across a collection.
func planRoots(p *ir.Program, f *ssa.Func) *rootPlan {
	n, g := len(f.Blocks), f.CFG()
	plan := &rootPlan{p: p, f: f, g: g, crosses: make([]bool, len(f.Vars)), live: p.LiveIn(f, g, nil)}
	for _, b := range g.Order {
		if block := &f.Blocks[b]; p.Collector(f, block) != nil || p.CallCollects(&block.Exit) {
			for _, v := range plan.liveAcross(b) {
				plan.crosses[v] = true
			}
		}
	}
	if !slices.Contains(plan.crosses, true) {
		return nil
	}
	plan.cold, plan.closesLoop, plan.loopCalls = make([]bool, n), make([]bool, n), make([]bool, n)
	loops := g.Loops(g.Dominators())
	for _, b := range g.Order {
		block := &f.Blocks[b]
		plan.live[b] = slices.DeleteFunc(plan.live[b], func(v ssa.Var) bool { return !plan.crosses[v] })
		collector := p.Collector(f, block)
		plan.cold[b] = collector != nil && (collector.Op == prim.CollectNursery || collector.Op == prim.ArrayNewSlow || collector.Op == prim.Poll)
		plan.closesLoop[b] = closesCycle(g, b)
		for h := loops.Innermost[b]; h != 0 && !plan.loopCalls[h] && p.CallCollects(&block.Exit); h = loops.Outer[h] {
			plan.loopCalls[h] = true
		}
	}
	plan.usedSoon = p.LiveIn(f, g, func(from, to ssa.BlockID) bool {
		return !p.CallCollects(&f.Blocks[from].Exit) && loops.Depth[from] <= loops.Depth[to]
	})
	return plan
}

// liveAcross gives the pointers that are live across the collection with which a block ends.
func (plan *rootPlan) liveAcross(b ssa.BlockID) []ssa.Var {
	block := &plan.f.Blocks[b]
	var live []ssa.Var
	block.Exit.EachTarget(func(to *ssa.BlockID) { live = append(live, plan.live[*to]...) })
	if block.Exit.Handler != 0 {
		slices.Sort(live)
		live = slices.Compact(live)
	}
	if collector := plan.p.Collector(plan.f, block); collector != nil {
		live = slices.DeleteFunc(live, func(v ssa.Var) bool { return v == collector.Result })
	}
	return live
}

func (plan *rootPlan) isJoin(b ssa.BlockID) bool {
	preds := plan.g.Preds(b)
	return preds[0] != preds[len(preds)-1]
}

// placesAtJoin chooses where each live pointer should be at a join, given the edges that do not close
// a loop. Any choice is correct; this one leaves the work to cold edges, and to the outside of loops.
func (plan *rootPlan) placesAtJoin(b ssa.BlockID, arrivals []arrival) []place {
	hot := slices.DeleteFunc(slices.Clone(arrivals), func(a arrival) bool { return plan.cold[a.from] })
	if len(hot) == 0 {
		hot = arrivals
	}
	places := make([]place, len(plan.live[b]))
	var slots slotSet
	var homeless []int
	for i, v := range plan.live[b] {
		seen, allNamed, allSaved := place{slot: unsaved}, true, true
		for _, a := range hot {
			at := a.places[i]
			seen = place{name: max(seen.name, at.name), slot: max(seen.slot, at.slot)}
			allNamed, allSaved = allNamed && at.name != 0, allSaved && at.slot != unsaved
		}
		_, soon := slices.BinarySearch(plan.usedSoon[b], v)
		eager := soon && len(plan.usedSoon[b]) <= plan.p.Limits.EagerReloads
		var named bool
		switch {
		case plan.loopCalls[b]:
			named, allSaved = eager, true
		case plan.closesLoop[b]:
			named = soon || !allSaved
		case len(plan.live[b]) <= plan.p.Limits.NamedAtJoin:
			named = allNamed && (soon || !allSaved) || eager && seen.name != 0
		}
		places[i].slot = unsaved
		if named {
			places[i].name = max(seen.name, v)
		}
		switch {
		case named && !allSaved:
		case slots.take(seen.slot):
			places[i].slot = seen.slot
		default:
			homeless = append(homeless, i)
		}
	}
	for _, i := range homeless {
		places[i].slot = slots.takeLowest()
	}
	return places
}
