package escape

import (
	"slices"

	"basalt/internal/prim"
	ssa "basalt/ssa/ir"
)

// PlaceOnStack marks as OnStack the allocations whose objects die with their function's frame, and
// reports whether there were any:
//
//	p = new x, y; call distance(p) to b1    =>    p = new x, y // stack
func (a *Analysis) PlaceOnStack() (placed bool) {
	reentry := a.p.Reentry()
	for id := range a.p.Funcs {
		placed = a.placeFrame(ssa.FuncID(id), reentry.Captures(ssa.FuncID(id)), nil) || placed
	}
	return placed
}

// ForceOnStack places the wanted allocations that are safe there, whatever their size. It settles the
// rest of their frames too, which may hold them.
func (a *Analysis) ForceOnStack(wanted map[*ssa.Stmt]bool) {
	reentry := a.p.Reentry()
	for id, f := range a.p.Funcs {
		if slices.ContainsFunc(a.allocations(f), func(s *ssa.Stmt) bool { return wanted[s] }) {
			a.placeFrame(ssa.FuncID(id), reentry.Captures(ssa.FuncID(id)), wanted)
		}
	}
}

// allocations lists those of fixed size, last first, so that an object's containers come before it.
func (a *Analysis) allocations(f *ssa.Func) (found []*ssa.Stmt) {
	for _, b := range slices.Backward(f.CFG().Order) {
		stmts := f.Blocks[b].Stmts
		for i := len(stmts) - 1; i >= 0; i-- {
			if a.p.Allocates(f, &stmts[i]) > 0 || stmts[i].Mode == ssa.OnStack {
				found = append(found, &stmts[i])
			}
		}
	}
	return found
}

func (a *Analysis) placeFrame(id ssa.FuncID, restored bool, wanted map[*ssa.Stmt]bool) (placed bool) {
	f, budget := a.p.Funcs[id], a.p.Limits.FrameBytes
	if a.p.Summaries[id].Recursive {
		budget = a.p.Limits.RecursiveFrameBytes
	}
	depths := map[*ssa.Stmt]int{}
	for _, s := range a.allocations(f) {
		size := a.p.Layouts[f.TypeOf(s.Result)].Variants[s.Variant].Size
		depth := 1
		for _, c := range a.containers[a.nodeOf(id, s.Result)] {
			depth = max(depth, depths[c.container]+1)
		}
		affordable := (size <= budget || wanted[s]) && depth <= a.p.Limits.StackNesting
		if s.Mode == ssa.Plain && affordable && a.fitsStack(f, s, restored) && a.escapeOf(id, s).way == 0 {
			s.Mode, placed = ssa.OnStack, true
		}
		if s.Mode == ssa.OnStack {
			depths[s], budget = depth, budget-size
		}
	}
	return placed
}

// Obstacle says why ForceOnStack left an allocation off the stack.
func (a *Analysis) Obstacle(id ssa.FuncID, s *ssa.Stmt) string {
	switch f := a.p.Funcs[id]; {
	case s.Op == prim.ArrayNew:
		return "it is an array, vector or string, whose size is not fixed"
	case s.Op == prim.WeakNew:
		return "it is a weak pointer"
	case a.escapeOf(id, s).way != 0:
		return "it may outlive its frame"
	case !a.fitsStack(f, s, false):
		return "it holds a pointer that can be assigned"
	case !a.fitsStack(f, s, a.p.Reentry().Captures(id)):
		return "it is mutable, and a continuation may copy its frame"
	}
	return "it is nested too deeply in other stack objects"
}

// fitsStack reports whether the statement builds an object whose pointers never change. In a frame that
// a continuation may restore, nothing in it may.
func (a *Analysis) fitsStack(f *ssa.Func, s *ssa.Stmt, restored bool) bool {
	return s.Op == prim.New && !slices.ContainsFunc(a.p.Fields(f.TypeOf(s.Result), s.Variant), func(field ssa.Field) bool {
		return field.Mutable && (restored || a.p.Layouts[field.Type].Traced)
	})
}

// escapeOf gives the first step by which an allocation's object may outlive its frame, or be
// alive when the statement next runs. The placement of its containers must be settled.
func (a *Analysis) escapeOf(id ssa.FuncID, s *ssa.Stmt) step {
	n := a.nodeOf(id, s.Result)
	if a.outlives[n].way != 0 {
		return a.outlives[n]
	}
	for _, c := range a.containers[n] {
		if c.container.Mode != ssa.OnStack {
			return step{way: InObject, to: a.nodeOf(id, c.container.Result), origin: c.container.Origin}
		}
		if source, ok := a.fields[c.field]; ok && a.outlives[source].way != 0 {
			return a.outlives[source]
		}
		for _, taken := range a.read[id][c.field] {
			if a.confined[taken].way != 0 {
				return a.confined[taken]
			}
		}
	}
	return a.confined[n]
}
