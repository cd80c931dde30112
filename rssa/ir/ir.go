// Package ir is RSSA: SSA in which representation is settled. Each type has a layout and each function
// a summary, and limit checks, write barriers and roots become explicit. It shares SSA's blocks and
// statements, so it imports ssa/ir, and otherwise only internal/.
package ir

import (
	"basalt/internal/prim"
	ssa "basalt/ssa/ir"
)

// Slack is how many bytes may be allocated after a limit check of no extra bytes. The runtime agrees.
const Slack = 1024

// WordBytes is the size of a pointer, and the alignment of every object.
const WordBytes = 8

// Pretenured is the number of the group whose objects start in the old generation. The runtime agrees.
const Pretenured = 0

// GroupBytes is the size of the runtime's record of a group.
const GroupBytes = 6 * WordBytes

// IsPretenured reports whether the statement allocates in the old generation.
func IsPretenured(s *ssa.Stmt) bool { return s.Mode == ssa.InGroup && s.Index == Pretenured }

// Program is a whole program. A block that a Switch or Call leads to has no other predecessor.
type Program struct {
	*ssa.Program
	Layouts   []Layout  // by type
	Summaries []Summary // by function
	// Groups names the packing groups by number, from Pretenured on. It is empty if no allocation is in one.
	Groups []string
	// Rooted says that roots are explicit: no variable that may point into the heap is live across a collection.
	Rooted bool
}

// Summary says what a function, with all that it calls, may do.
type Summary struct {
	// UsesHeap functions allocate, so they may collect. They take and give back the allocation
	// pointer and the top of the root stack.
	UsesHeap bool
	Raises   bool
	CallsC   bool // other than pure functions
	Reads    bool // mutable state
	Writes   bool
	// Recursive functions are on a cycle of the call graph.
	Recursive bool
	// TailCycle numbers, from 1, the cycle of tail calls that the function is on. These calls must be jumps.
	TailCycle int32
}

// Traced reports whether a variable may point into the heap.
func (p *Program) Traced(f *ssa.Func, v ssa.Var) bool {
	return !f.Vars[v].IsConst && p.Layouts[f.TypeOf(v)].Traced
}

// Allocates gives the bytes that a statement takes from the nursery or its group, if they are a constant.
func (p *Program) Allocates(f *ssa.Func, s *ssa.Stmt) int {
	if s.Op != prim.New && s.Op != prim.WeakNew || s.Mode == ssa.OnStack {
		return 0
	}
	return p.Layouts[f.TypeOf(s.Result)].Variants[s.Variant].Size
}

// CallCollects reports whether the exit is a call during which the collector may run with this frame waiting.
func (p *Program) CallCollects(e *ssa.Exit) bool {
	return e.Kind == ssa.Call && p.Summaries[e.Callee].UsesHeap
}

// Collector gives the block's last statement if that may collect, and otherwise nil.
func (p *Program) Collector(f *ssa.Func, block *ssa.Block) *ssa.Stmt {
	if n := len(block.Stmts); n > 0 && p.Effects(f, &block.Stmts[n-1])&prim.Collects != 0 {
		return &block.Stmts[n-1]
	}
	return nil
}
