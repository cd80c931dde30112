package cse

import (
	"math"

	"basalt/internal/prim"
	"basalt/ssa/ir"
	"basalt/ssa/ir/cfg"
)

// Memory is divided into classes, and a class gets a new version wherever it may have changed. Class 0 is
// all that the function does not store to itself, so its version names a stretch of code without calls.
const classes = 16

type (
	versions [classes]int32
	classSet uint16
)

const everything classSet = math.MaxUint16

// location is a field of a type or, if the type is zero, a global. Distinct locations never alias.
type location struct {
	object         ir.TypeID
	variant, index int32
}

// memory follows versions through a function, block by block.
type memory struct {
	p          *ir.Program
	f          *ir.Func
	graph      *cfg.Graph[ir.BlockID]
	dominators *cfg.Dominators[ir.BlockID]

	classOf    map[location]uint8 // locations share classes if there are too many
	loopWrites []classSet         // by header
	atExit     []versions
	now        versions
	latest     int32
	// In a program with signal handlers, a Poll may come to stand between any two blocks. No load of
	// mutable memory then has a version below blockStart, which each block renews.
	signals    bool
	blockStart int32
}

func newMemory(p *ir.Program, f *ir.Func, graph *cfg.Graph[ir.BlockID], dominators *cfg.Dominators[ir.BlockID], signals bool) *memory {
	m := &memory{
		p: p, f: f, graph: graph, dominators: dominators, signals: signals, classOf: map[location]uint8{},
		loopWrites: make([]classSet, len(f.Blocks)), atExit: make([]versions, len(f.Blocks)),
	}
	loops := graph.Loops(dominators)
	for _, b := range graph.Order {
		block, writes := &f.Blocks[b], &m.loopWrites[loops.Innermost[b]]
		for i := range block.Stmts {
			*writes |= m.writes(&block.Stmts[i])
		}
		if block.Exit.IsCall() {
			*writes = everything
		}
	}
	for _, header := range loops.Headers {
		m.loopWrites[loops.Outer[header]] |= m.loopWrites[header]
	}
	return m
}

func (m *memory) location(access *ir.Stmt) location {
	if access.Op == prim.GlobalGet || access.Op == prim.GlobalSet {
		return location{index: access.Index}
	}
	return location{object: m.f.TypeOf(access.Args[0]), variant: access.Variant, index: access.Index}
}

func (m *memory) writes(stmt *ir.Stmt) classSet {
	if _, isStore := loadOf(stmt); isStore {
		at := m.location(stmt)
		if m.classOf[at] == 0 {
			m.classOf[at] = uint8(1 + len(m.classOf)%(classes-1))
		}
		return 1 << m.classOf[at]
	}
	if stmt.Op == prim.Guard || stmt.Op == prim.Count || stmt.Op == prim.NoteRaise || !stmt.Op.Has(prim.Writes) || m.p.Effects(m.f, stmt)&prim.Writes == 0 {
		return 0
	}
	return everything
}

func (m *memory) change(changed classSet) {
	m.latest++
	for class := 0; changed != 0; class, changed = class+1, changed>>1 {
		if changed&1 != 0 {
			m.now[class] = m.latest
		}
	}
}

// enter starts a block. The sources of its edges, but for those that retreat, must have been left.
func (m *memory) enter(b ir.BlockID) {
	if b == 0 {
		m.change(everything)
		return
	}
	preds := m.graph.Preds(b)
	m.now = m.atExit[preds[0]]
	var changed classSet
	for _, from := range preds[1:] {
		switch {
		case m.dominators.Dominates(b, from):
			changed |= m.loopWrites[b]
		case m.graph.Retreats(from, b):
			changed = everything
		default:
			for class, version := range m.atExit[from] {
				if version != m.now[class] {
					changed |= 1 << class
				}
			}
		}
	}
	if m.change(changed); m.signals {
		m.blockStart = m.latest
	}
}

func (m *memory) run(stmt *ir.Stmt) { m.change(m.writes(stmt)) }

func (m *memory) leave(b ir.BlockID) {
	if m.f.Blocks[b].Exit.IsCall() {
		m.change(everything)
	}
	m.atExit[b] = m.now
}

// version gives the version of what a load reads.
func (m *memory) version(load *ir.Stmt) int32 {
	version := m.now[m.classOf[m.location(load)]]
	if m.signals && m.p.Effects(m.f, load)&prim.Reads != 0 {
		return max(version, m.blockStart)
	}
	return version
}

// stretch gives a number that is the same at two places only if no call can come between them.
func (m *memory) stretch() int32 { return m.now[0] }
