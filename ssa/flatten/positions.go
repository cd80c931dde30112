package flatten

import (
	"basalt/internal/origin"
	"basalt/internal/prim"
	"basalt/ssa/flow"
	"basalt/ssa/ir"
)

// This file chooses the flat places of a type that is not flat everywhere. A place stays boxed if
//   - it is a field that may be given an object that is kept elsewhere too, since copies would multiply;
//   - it is a parameter that is mostly handed down or fetched, since a pointer is then cheaper to pass;
//   - its values go on to a boxed place, where they would need a new object, unless that is on leaving a loop;
//   - or no allocation would be saved.

// role says where the values at a place come from.
type role uint8

const (
	local role = iota // a new object, or a block's parameter
	parameter
	result
	fetched // a variable that is read from a field or a global
	field
	global
)

// move is an edge between places of one type, made by the code of a block.
type move struct {
	from, to flow.Place
	at       flow.Site
	v        ir.Var // the variable at from, if it is one
}

// moves holds the flow of the candidate types.
type moves struct {
	pl      *plan
	byType  [][]move
	news    [][]flow.Place // by type, the results of its News
	origins []origin.ID    // by type, one of its News
	roles   []role         // by place
	at      flow.Site      // being walked
	depths  []*depths      // by function, on demand

	// By place. Types have no places in common, so these serve them all.
	successors, predecessors *flow.Lists[flow.Place]
	boxed                    []bool
	uses, votes              []int32
}

func findMoves(pl *plan) *moves {
	p, g := pl.p, pl.g
	m := &moves{pl: pl, origins: make([]origin.ID, len(p.Types))}
	if !pl.options.Large {
		return m
	}
	m.byType, m.news = make([][]move, len(p.Types)), make([][]flow.Place, len(p.Types))
	m.roles, m.depths = make([]role, g.Len()), make([]*depths, len(p.Funcs))
	m.successors, m.predecessors = flow.NewLists[flow.Place](g.Len()), flow.NewLists[flow.Place](g.Len())
	m.boxed, m.uses, m.votes = make([]bool, g.Len()), make([]int32, g.Len()), make([]int32, g.Len())
	for i := range p.Globals {
		m.roles[g.Global(i)] = global
	}
	for id, f := range p.Funcs {
		m.function(ir.FuncID(id), f)
	}
	return m
}

func (m *moves) function(id ir.FuncID, f *ir.Func) {
	g := m.pl.g
	for _, param := range f.Params() {
		m.roles[g.Var(id, param)] = parameter
	}
	for i := range f.Results {
		m.roles[g.Result(id, i)] = result
	}
	for b := range f.Blocks {
		block := &f.Blocks[b]
		m.at = flow.Site{Func: id, Block: ir.BlockID(b)}
		for i := range block.Stmts {
			s := &block.Stmts[i]
			g.WalkStmt(m, id, s)
			if t := f.TypeOf(s.Result); s.Op == prim.New && len(s.Args) > 0 && m.pl.isCandidate(t) {
				m.news[t], m.origins[t] = append(m.news[t], g.Var(id, s.Result)), s.Origin
			}
		}
		g.WalkExit(m, id, &block.Exit)
	}
}

func (m *moves) add(from, to flow.Place) {
	t := m.pl.g.Type(from)
	if !m.pl.isCandidate(t) {
		return
	}
	// A constant is there in both forms for nothing.
	if v := m.pl.g.VarAt(m.at.Func, from); !m.pl.p.Funcs[m.at.Func].Vars[v].IsConst {
		m.byType[t] = append(m.byType[t], move{from: from, to: to, at: m.at, v: v})
	}
}

func (m *moves) Move(from, to flow.Place) {
	if m.add(from, to); m.roles[from] == global {
		m.roles[to] = fetched
	}
}

func (m *moves) Load(_, at, to flow.Place) {
	m.roles[at], m.roles[to] = field, fetched
	m.add(at, to)
}

func (m *moves) Store(from, _, at flow.Place) {
	m.roles[at] = field
	m.add(from, at)
}

// Tie adds the way back. Only tail calls tie candidates, and they move results the other way.
func (m *moves) Tie(a, b flow.Place) { m.add(b, a) }

// depths says how many loops hold each block of a function, and each variable's definition.
type depths struct{ blocks, vars []int32 }

// deepening gives how many more loops hold a move than hold the definition of what it moves.
func (m *moves) deepening(e move) int32 {
	if e.v == 0 {
		return 0
	}
	if m.depths[e.at.Func] == nil {
		f := m.pl.p.Funcs[e.at.Func]
		graph := f.CFG()
		d := &depths{blocks: graph.Loops(graph.Dominators()).Depth, vars: make([]int32, len(f.Vars))}
		for b := range f.Blocks {
			for _, param := range f.Blocks[b].Params {
				d.vars[param] = d.blocks[b]
			}
			for i := range f.Blocks[b].Stmts {
				d.vars[f.Blocks[b].Stmts[i].Result] = d.blocks[b]
			}
		}
		m.depths[e.at.Func] = d
	}
	d := m.depths[e.at.Func]
	return d.blocks[e.at.Block] - d.vars[e.v]
}

// vote says how much a call wants the parameter that it passes a value to to be flat.
func (m *moves) vote(e move) int32 {
	switch m.roles[e.from] {
	case fetched:
		return -1
	case parameter:
		if m.pl.p.Funcs[e.at.Func].Blocks[e.at.Block].Exit.Kind == ir.TailCall {
			return 0
		}
		return -2
	}
	return 1
}

// flood marks the places that edges lead to from some seeds, without entering those that are barred.
func flood(marked []bool, seeds []flow.Place, edges *flow.Lists[flow.Place], barred []bool) (count int) {
	for len(seeds) > 0 {
		if at := flow.Pop(&seeds); !marked[at] && (barred == nil || !barred[at]) {
			marked[at] = true
			count++
			for next := range edges.At(at) {
				seeds = append(seeds, next)
			}
		}
	}
	return count
}

// choosePositions marks the flat places of a type, and reports whether there are any.
func (pl *plan) choosePositions(t ir.TypeID, s *shape) bool {
	m := pl.moves
	if len(m.news[t]) == 0 {
		return false
	}
	for _, e := range m.byType[t] {
		if m.successors.Add(e.from, e.to); m.deepening(e) >= 0 {
			m.predecessors.Add(e.to, e.from)
		}
		if m.uses[e.from]++; m.roles[e.to] == parameter && len(s.leaves) > pl.p.Limits.FlattenSmall {
			m.votes[e.to] += m.vote(e)
		}
	}
	var copied, boxed []flow.Place
	for _, e := range m.byType[t] {
		from := m.roles[e.from]
		if from == field || from == global || from != result && m.uses[e.from] > 1 || m.deepening(e) > 0 {
			copied = append(copied, e.to)
		}
	}
	flood(pl.shared, copied, m.successors, nil)
	for _, e := range m.byType[t] {
		if m.roles[e.to] == field && (pl.shared[e.to] || s.isSum()) || m.votes[e.to] < 0 {
			boxed = append(boxed, e.to)
		}
	}
	flood(m.boxed, boxed, m.predecessors, nil)
	return flood(pl.flat, m.news[t], m.successors, m.boxed) > 0
}
