// Package region frees, in one step, all that a call or one turn of a loop allocated, where none of it
// can be reached afterwards.
//
//	call score(a, b) to b1          m = regionMark; call score(a, b) to b1
//	b1(n): ...                =>    b1(n): regionRelease m; ...
//
// A region is the top of the nursery, and releasing it moves the allocation pointer back. So the same
// code serves inside a region and outside; a region that outgrows the nursery is collected like any
// other memory, which keeps it safe for space; and to miss a release costs nothing but the saving.
//
// Code may be a region if no result or loop variable leads to what it allocated, and it stores no such
// pointer in an older object. That is judged by type, which is precise once types are split by flow.
//
// It imports rssa/ir, ssa/ir and internal/.
package region

import (
	"slices"

	"basalt/internal/prim"
	"basalt/rssa/ir"
	ssa "basalt/ssa/ir"
	"basalt/ssa/ir/cfg"
)

// amount is how much code leaves allocated when it ends normally. Only an unbounded amount is worth a
// region: a few objects cost no more to leave to the nursery than to release.
type amount uint8

const (
	nothing amount = iota
	bounded
	unbounded
)

type analysis struct {
	p     *ir.Program
	cells *cells
	// By function.
	effects   []effects
	newResult []bool // whether a result may lead to what it allocated
	leaves    []amount
	inRegion  [][]bool // by block: whether a loop around it is a region
	callIsOwn [][]bool // by block: whether its call is one
}

// Insert marks and releases regions, and sets the mode of allocations that run only inside them to InRegion.
func Insert(p *ir.Program) {
	n := len(p.Funcs)
	a := &analysis{
		p: p, cells: findCells(p), effects: make([]effects, n), newResult: make([]bool, n),
		leaves: make([]amount, n), inRegion: make([][]bool, n), callIsOwn: make([][]bool, n),
	}
	for _, component := range p.CallGraph().Components {
		if !p.Summaries[component[0]].UsesHeap && !p.Summaries[component[0]].Writes {
			continue
		}
		a.summarise(component)
		if p.Summaries[component[0]].UsesHeap {
			a.placeComponent(component)
		}
	}
	a.markCovered()
}

func (a *analysis) placeComponent(component []ssa.FuncID) {
	// Recursion repeats whatever its functions leave behind, which is not known until they are placed.
	// It is guessed from what they would leave with no regions of their own.
	var guess amount
	if a.p.Summaries[component[0]].Recursive && slices.ContainsFunc(component, a.allocatesDirectly) {
		guess = unbounded
	}
	for _, id := range component {
		a.leaves[id] = guess
	}
	for _, id := range component {
		a.leaves[id] = max(guess, a.placeFunction(id))
	}
}

func (a *analysis) allocatesDirectly(id ssa.FuncID) bool {
	f := a.p.Funcs[id]
	returns := canReturn(f, f.CFG())
	for b := range f.Blocks {
		if returns[b] && a.blockLeaves(f, &f.Blocks[b], a.releasable(&f.Blocks[b].Exit)) != nothing {
			return true
		}
	}
	return false
}

// releasable reports whether the exit is a call that is worth a region, and can be one.
func (a *analysis) releasable(e *ssa.Exit) bool {
	return e.Kind == ssa.Call && e.Target != 0 && a.leaves[e.Callee] == unbounded && !a.newResult[e.Callee] && !a.effects[e.Callee].leaks()
}

func (a *analysis) blockLeaves(f *ssa.Func, block *ssa.Block, callReleased bool) (left amount) {
	for i := range block.Stmts {
		if s := &block.Stmts[i]; s.Op == prim.ArrayNew {
			return unbounded
		} else if a.p.Allocates(f, s) > 0 {
			left = bounded
		}
	}
	if block.Exit.IsCall() && !callReleased {
		left = max(left, a.leaves[block.Exit.Callee])
	}
	return left
}

// canReturn says, by block, whether the function may return from there. What is allocated on the way to
// a raise is no reason for a region.
func canReturn(f *ssa.Func, g *cfg.Graph[ssa.BlockID]) []bool {
	returns := make([]bool, len(f.Blocks))
	work := slices.DeleteFunc(slices.Clone(g.Order), func(b ssa.BlockID) bool {
		return f.Blocks[b].Exit.Kind != ssa.Return && f.Blocks[b].Exit.Kind != ssa.TailCall
	})
	for len(work) > 0 {
		b := work[len(work)-1]
		if work = work[:len(work)-1]; !returns[b] {
			returns[b] = true
			work = append(work, g.Preds(b)...)
		}
	}
	return returns
}

// placer chooses the regions of one function.
type placer struct {
	*analysis
	f      *ssa.Func
	g      *cfg.Graph[ssa.BlockID]
	loops  *cfg.Loops[ssa.BlockID]
	liveIn [][]ssa.Var // computed on first use
	isNew  []bool      // scratch
}

// placeFunction inserts a function's regions, and gives what it still leaves behind.
func (a *analysis) placeFunction(id ssa.FuncID) amount {
	f := a.p.Funcs[id]
	g := f.CFG()
	pl := &placer{analysis: a, f: f, g: g, loops: g.Loops(g.Dominators()), isNew: make([]bool, len(f.Vars))}
	a.inRegion[id], a.callIsOwn[id] = make([]bool, len(f.Blocks)), make([]bool, len(f.Blocks))
	returns := canReturn(f, g)
	// Both are by loop header, and entry 0 stands for the rest of the function.
	leaves, bodies := make([]amount, len(f.Blocks)), make([][]ssa.BlockID, len(f.Blocks))
	for _, b := range g.Order {
		loop := pl.loops.Innermost[b]
		// A call that runs once has no later allocation to make room for.
		a.callIsOwn[id][b] = (loop != 0 || !f.TopLevel) && a.releasable(&f.Blocks[b].Exit)
		if loop != 0 || returns[b] {
			leaves[loop] = max(leaves[loop], a.blockLeaves(f, &f.Blocks[b], a.callIsOwn[id][b]))
		}
		for ; loop != 0; loop = pl.loops.Outer[loop] {
			bodies[loop] = append(bodies[loop], b)
		}
	}
	var inserts []func()
	for _, header := range pl.loops.Headers {
		left := leaves[header]
		if e, ok := pl.loopEffects(header, bodies[header], left); ok {
			inserts = append(inserts, func() { pl.releaseLoop(header, e.mutates) })
			for _, b := range bodies[header] {
				a.inRegion[id][b] = true
			}
			left = bounded
		} else if left != nothing {
			left = unbounded
		}
		leaves[pl.loops.Outer[header]] = max(leaves[pl.loops.Outer[header]], left)
	}
	for _, b := range g.Order {
		if exit := &f.Blocks[b].Exit; a.callIsOwn[id][b] {
			pl.releaseCall(&f.Blocks[b], &f.Blocks[exit.Target], a.effects[exit.Callee].mutates)
		}
	}
	for _, insert := range inserts {
		insert()
	}
	return leaves[0]
}

// loopEffects gives the effects of one turn of a loop, and whether it should be a region.
func (pl *placer) loopEffects(header ssa.BlockID, body []ssa.BlockID, left amount) (*effects, bool) {
	if left != unbounded {
		return nil, false
	}
	params := pl.f.Blocks[header].Params
	clear(pl.isNew)
	if anyOf(pl.findNew(pl.f, body, pl.isNew), params) {
		return nil, false
	}
	var e effects
	for _, b := range body {
		pl.addBlock(&e, pl.f, &pl.f.Blocks[b])
	}
	if pl.liveIn == nil {
		pl.liveIn = pl.p.LiveIn(pl.f, pl.g, nil)
	}
	e.stores.And(&e.stores, pl.cells.visible(pl.f, params, pl.liveIn[header]))
	return &e, !e.leaks()
}

// scope gives the statements that open and close a region. If the region's code changes objects, a
// collection may have left some of them in the remembered set, which must then be emptied.
func (pl *placer) scope(mutates bool) (open []ssa.Stmt, release func() []ssa.Stmt) {
	pairs := [][2]prim.Op{{prim.RegionMark, prim.RegionRelease}}
	if mutates {
		pairs = append(pairs, [2]prim.Op{prim.RegionEpoch, prim.RegionForget})
	}
	for _, pair := range pairs {
		open = append(open, ssa.Stmt{Op: pair[0], Result: pl.f.NewVar(ssa.Word64, "")})
	}
	return slices.Clone(open), func() (stmts []ssa.Stmt) {
		for i, pair := range pairs {
			stmts = append(stmts, ssa.Stmt{Op: pair[1], Args: []ssa.Var{open[i].Result}})
		}
		return stmts
	}
}

func (pl *placer) releaseCall(call, returned *ssa.Block, mutates bool) {
	open, release := pl.scope(mutates)
	call.Stmts = append(call.Stmts, open...)
	returned.Stmts = append(release(), returned.Stmts...)
}

func (pl *placer) releaseLoop(header ssa.BlockID, mutates bool) {
	open, release := pl.scope(mutates)
	pl.f.Blocks[header].Stmts = append(open, pl.f.Blocks[header].Stmts...)
	for _, b := range pl.g.Preds(header) {
		if pl.loops.Contains(header, b) {
			pl.f.Blocks[b].Stmts = append(pl.f.Blocks[b].Stmts, release()...)
		}
	}
}

// markCovered finds the allocations that every chain of calls reaches inside a region.
func (a *analysis) markCovered() {
	exposed := make([]bool, len(a.p.Funcs))
	work := a.p.Roots()
	for _, root := range work {
		exposed[root] = true
	}
	for len(work) > 0 {
		id := work[len(work)-1]
		work = work[:len(work)-1]
		a.p.Funcs[id].EachCall(func(b ssa.BlockID, call *ssa.Exit) {
			if a.inRegion[id] != nil && !a.inRegion[id][b] && !a.callIsOwn[id][b] && !exposed[call.Callee] {
				exposed[call.Callee] = true
				work = append(work, call.Callee)
			}
		})
	}
	for id, f := range a.p.Funcs {
		for b := range a.inRegion[id] {
			for i := range f.Blocks[b].Stmts {
				s := &f.Blocks[b].Stmts[i]
				if s.Mode == ssa.Plain && (s.Op == prim.ArrayNew || a.p.Allocates(f, s) > 0) && (!exposed[id] || a.inRegion[id][b]) {
					s.Mode = ssa.InRegion
				}
			}
		}
	}
}
