package inlinerefs

import (
	"slices"

	"basalt/ssa/flow"
	"basalt/ssa/ir"
	"basalt/ssa/ir/cfg"
)

// position is a statement or, past the last one, the exit.
type position struct {
	block ir.BlockID
	stmt  int32
}

// lifetimes answers questions about where the variables of a function are live.
type lifetimes struct {
	p      *ir.Program
	f      *ir.Func
	graph  *cfg.Graph[ir.BlockID]
	reruns ir.Reruns
	defs   []ir.BlockID // by variable
	uses   [][]position // by variable of an object type, in the order of the blocks
}

func newLifetimes(p *ir.Program, f *ir.Func, reruns ir.Reruns) *lifetimes {
	l := &lifetimes{p: p, f: f, graph: f.CFG(), reruns: reruns, defs: make([]ir.BlockID, len(f.Vars)), uses: make([][]position, len(f.Vars))}
	note := func(args []ir.Var, at position) {
		for _, v := range args {
			if f.TypeOf(v) >= ir.FirstObjectType {
				l.uses[v] = append(l.uses[v], at)
			}
		}
	}
	for i := range f.Blocks {
		b, block := ir.BlockID(i), &f.Blocks[i]
		for _, param := range block.Params {
			l.defs[param] = b
		}
		for k := range block.Stmts {
			l.defs[block.Stmts[k].Result] = b
			note(block.Stmts[k].Args, position{b, int32(k)})
		}
		note(block.Exit.Args, position{b, int32(len(block.Stmts))})
	}
	return l
}

func (l *lifetimes) useCount(v ir.Var) int { return len(l.uses[v]) }

// liveIn gives the blocks at whose start a variable is live, unless there are too many to tell.
func (l *lifetimes) liveIn(v ir.Var) (live map[ir.BlockID]bool, ok bool) {
	if len(l.uses[v]) > l.p.Limits.InlineRefsWalk {
		return nil, false
	}
	live = map[ir.BlockID]bool{}
	var work []ir.BlockID
	for _, use := range l.uses[v] {
		work = append(work, use.block)
	}
	for len(work) > 0 && len(live) < l.p.Limits.InlineRefsWalk {
		if b := flow.Pop(&work); b != l.defs[v] && !live[b] {
			live[b], work = true, append(work, l.graph.Preds(b)...)
		}
	}
	return live, len(work) == 0
}

// firstUse gives the statement that uses a variable before any other does, once for each time that it
// is defined, or nil.
func (l *lifetimes) firstUse(v ir.Var) *ir.Stmt {
	uses := l.uses[v]
	i := slices.IndexFunc(uses, func(use position) bool { return use.block == l.defs[v] })
	if i < 0 && len(uses) == 1 {
		live, ok := l.liveIn(v)
		if ok && !slices.ContainsFunc(l.graph.Succs(uses[0].block), func(b ir.BlockID) bool { return live[b] }) {
			i = 0
		}
	}
	if i < 0 || l.reruns.Has(uses[i].block) || int(uses[i].stmt) == len(l.f.Blocks[uses[i].block].Stmts) {
		return nil
	}
	return &l.f.Blocks[uses[i].block].Stmts[uses[i].stmt]
}

// outlasts reports whether a cell may be live over a call or around a loop where its owner is not.
func (l *lifetimes) outlasts(cell, owner ir.Var) bool {
	cellLive, ok := l.liveIn(cell)
	if !ok {
		return true
	}
	if len(cellLive) == 0 {
		return false
	}
	ownerLive, _ := l.liveIn(owner) // at worst too few
	for b := range cellLive {
		isLong := func(from ir.BlockID) bool { return l.f.Blocks[from].Exit.IsCall() || l.graph.Retreats(from, b) }
		if !ownerLive[b] && slices.ContainsFunc(l.graph.Preds(b), isLong) {
			return true
		}
	}
	return false
}
