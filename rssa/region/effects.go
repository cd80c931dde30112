package region

import (
	"math/big"

	"basalt/internal/prim"
	"basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// effects is what a stretch of code, with all that it calls, does to the heap.
type effects struct {
	stores  big.Int // the cells that it writes pointers to, of objects that may be older than it
	fills   big.Int // the cells that can hold something that it allocates
	mutates bool    // whether it writes a pointer to any object, even its own
	opaque  bool    // whether it publishes pointers in a way that cells do not describe, or is barred from regions
}

func (e *effects) include(other *effects) {
	e.stores.Or(&e.stores, &other.stores)
	e.fills.Or(&e.fills, &other.fills)
	e.mutates, e.opaque = e.mutates || other.mutates, e.opaque || other.opaque
}

// leaks reports whether the code may make an older object point to one that it allocated.
func (e *effects) leaks() bool { return e.opaque || new(big.Int).And(&e.stores, &e.fills).Sign() != 0 }

func (a *analysis) addBlock(e *effects, f *ssa.Func, block *ssa.Block) {
	for i := range block.Stmts {
		s := &block.Stmts[i]
		if a.makesObject(f, s) {
			e.fills.Or(&e.fills, &a.cells.holders[a.p.Layouts[f.TypeOf(s.Result)].Shape])
		}
		// A pretenured object stays in the remembered set after it dies, so what it points to must not be released.
		if s.Mode == ssa.InHeap || ir.IsPretenured(s) && len(a.p.Layouts[f.TypeOf(s.Result)].Variants[s.Variant].Pointers) > 0 {
			e.opaque = true
		}
		switch s.Op {
		case prim.Set, prim.ArraySet:
			if a.p.Traced(f, s.Args[len(s.Args)-1]) {
				a.store(e, cell{f.TypeOf(s.Args[0]), s.Variant, s.Index})
			}
		case prim.ArrayCopy:
			for i, field := range a.p.Fields(f.TypeOf(s.Args[0]), 0) {
				if a.p.Layouts[field.Type].Traced {
					a.store(e, cell{f.TypeOf(s.Args[0]), 0, int32(i)})
				}
			}
		case prim.Link: // always into an object of the same call
			e.mutates = true
		case prim.GlobalSet:
			if a.p.Traced(f, s.Args[0]) {
				a.store(e, cell{index: s.Index})
			}
		case prim.Capture, prim.Suspend, prim.Switch:
			e.opaque = true
		case prim.CCall:
			e.opaque = e.opaque || a.p.Foreigns[s.Index].Reentrant
		}
	}
	if block.Exit.IsCall() {
		e.include(&a.effects[block.Exit.Callee])
	}
}

func (a *analysis) store(e *effects, to cell) {
	if bit, ok := a.cells.bits[to]; ok {
		e.stores.SetBit(&e.stores, bit, 1)
		e.mutates = true
	} else {
		e.opaque = true
	}
}

// makesObject reports whether a statement's result may be an object that was not of its type before.
func (a *analysis) makesObject(f *ssa.Func, s *ssa.Stmt) bool {
	switch s.Op {
	case prim.ArrayNew, prim.IntInfFromLimbs, prim.IntInfLimbs:
		return true
	case prim.Freeze, prim.FreezeFirst:
		return f.TypeOf(s.Result) != f.TypeOf(s.Args[0])
	}
	return a.p.Allocates(f, s) > 0
}

// summarise settles the effects of a component of the call graph, whose callees are done.
func (a *analysis) summarise(component []ssa.FuncID) {
	var joint effects
	for _, id := range component {
		f := a.p.Funcs[id]
		for b := range f.Blocks {
			a.addBlock(&joint, f, &f.Blocks[b])
		}
	}
	for _, id := range component {
		own := &a.effects[id]
		own.include(&joint)
		// An object that neither a parameter nor a global can lead to is the function's own.
		own.stores.And(&own.stores, a.cells.visible(a.p.Funcs[id], a.p.Funcs[id].Params()))
	}
	// A function is first taken to give nothing new. One pass that shows otherwise ends that hope for the
	// whole component, which keeps the work linear.
	for _, id := range component {
		if a.givesNew(a.p.Funcs[id]) {
			for _, member := range component {
				a.newResult[member] = true
			}
			break
		}
	}
}

func (a *analysis) givesNew(f *ssa.Func) bool {
	order := f.CFG().Order
	isNew := a.findNew(f, order, make([]bool, len(f.Vars)))
	for _, b := range order {
		exit := &f.Blocks[b].Exit
		if exit.Kind == ssa.Return && anyOf(isNew, exit.Args) || exit.Kind == ssa.TailCall && a.callGivesNew(isNew, exit) {
			return true
		}
	}
	return false
}

func (a *analysis) callGivesNew(isNew []bool, call *ssa.Exit) bool {
	for _, t := range a.p.Funcs[call.Callee].Results {
		if a.p.Layouts[t].Traced {
			return a.newResult[call.Callee] || anyOf(isNew, call.Args)
		}
	}
	return false
}

// findNew marks the variables of some blocks that may lead to an object allocated since control entered
// those blocks. It assumes that they do not leak, so that old objects point only to old ones.
func (a *analysis) findNew(f *ssa.Func, blocks []ssa.BlockID, isNew []bool) []bool {
	for changed := true; changed; {
		changed = false
		mark := func(v ssa.Var, condition bool) {
			if condition && !isNew[v] && a.p.Traced(f, v) {
				isNew[v], changed = true, true
			}
		}
		for _, b := range blocks {
			block := &f.Blocks[b]
			for i := range block.Stmts {
				if s := &block.Stmts[i]; s.Result != 0 {
					mark(s.Result, s.Op == prim.ArrayNew || s.Mode == ssa.OnStack || a.p.Allocates(f, s) > 0 || anyOf(isNew, s.Args))
				}
			}
			exit := &block.Exit
			if exit.Target != 0 {
				for i, param := range f.Blocks[exit.Target].Params {
					mark(param, exit.Kind == ssa.Goto && isNew[exit.Args[i]] || exit.Kind == ssa.Call && a.callGivesNew(isNew, exit))
				}
			}
			if exit.Handler != 0 {
				mark(f.Blocks[exit.Handler].Params[0], true)
			}
		}
	}
	return isNew
}

func anyOf(set []bool, vars []ssa.Var) bool {
	for _, v := range vars {
		if set[v] {
			return true
		}
	}
	return false
}
