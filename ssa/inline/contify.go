package inline

import (
	"cmp"
	"slices"

	"basalt/ssa/ir"
	"basalt/ssa/ir/cfg"
	"basalt/ssa/shrink"
)

// Contify moves each function that always returns to the same place into the function that holds that
// place, and makes its calls jumps. This covers inner loops, join points, groups that tail call each
// other, and functions with one call:
//
//	fun f() {                          fun f() {
//	  call even(9:w32) to b1             goto b1(9:w32)
//	  ...                       =>     b1(n: w32):
//	fun even(n: w32): bool {             ... goto b2(m)
//	  ... tailcall odd(m)              b2(k: w32):
//	fun odd(k: w32): bool {              ... goto b1(j)
//	  ... tailcall even(j)
//
// The analysis is Fluet and Weeks's (Contification Using Dominators, ICFP 2001). Nothing moves into
// top-level code or onto a path that only raises, and no function grows far past Limits.InlineGrowth.
func Contify(p *ir.Program) {
	p.DropUncalled()
	r := newReturnGraph(p)
	owners := r.owners()
	if r.pinOversized(owners) {
		owners = r.owners()
	}
	entries := make([]ir.BlockID, len(p.Funcs)) // of the moved functions, in their hosts
	shrink.After(p, func(id ir.FuncID, host *ir.Func) (changed bool) {
		for b := 0; owners[node(id)] == root && b < len(host.Blocks); b++ {
			call := host.Blocks[b].Exit
			if !call.IsCall() || owners[node(call.Callee)] == root {
				continue
			}
			if entries[call.Callee] == 0 {
				entries[call.Callee] = splice(p, host, p.Funcs[call.Callee], call)
			}
			host.Blocks[b].Exit, changed = ir.Jump(entries[call.Callee], call.Args...), true
		}
		return changed
	})
	p.DropUncalled()
}

// returnGraph has an edge to each function from each place that it may return to: a continuation, which is
// a call's target and handler; or a function that tail calls it. The root leads to every continuation,
// and to the functions that must stay. A function that another node dominates always returns as that does.
type returnGraph struct {
	p     *ir.Program
	succs [][]int32 // of the root, the functions, then the continuations
	homes []int32   // the function that each node is, or is in
}

const root = 0

// node numbers a function in a graph that has a root.
func node(id ir.FuncID) int32 { return int32(id) + 1 }

func graphOf(succs [][]int32) *cfg.Graph[int32] {
	return cfg.New(len(succs), func(list []int32, from int32) []int32 { return append(list, succs[from]...) })
}

func newReturnGraph(p *ir.Program) *returnGraph {
	r := &returnGraph{p: p, succs: make([][]int32, len(p.Funcs)+1), homes: make([]int32, len(p.Funcs)+1)}
	link := func(from, to int32) { r.succs[from] = append(r.succs[from], to) }
	continuations := map[[3]int32]int32{}
	for id, f := range p.Funcs {
		caller := node(ir.FuncID(id))
		if r.homes[caller] = caller; f.TopLevel || f.Entry || ir.FuncID(id) == p.Main {
			link(root, caller)
		}
		cold := coldBlocks(f)
		f.EachCall(func(b ir.BlockID, call *ir.Exit) {
			from := caller
			if f.TopLevel || cold[b] && !cold[0] {
				from = root
			} else if call.Kind == ir.Call {
				key := [3]int32{caller, int32(call.Target), int32(call.Handler)}
				if from = continuations[key]; from == 0 {
					from = int32(len(r.succs))
					continuations[key], r.succs, r.homes = from, append(r.succs, nil), append(r.homes, caller)
					link(root, from)
				}
			}
			link(from, node(call.Callee))
		})
	}
	return r
}

// owners gives, for each function's node, the function that it moves with, or root if it stays.
func (r *returnGraph) owners() []int32 {
	owners := graphOf(r.succs).Dominators().Parent[:len(r.p.Funcs)+1]
	for n, dominator := range owners {
		owners[n] = r.homes[dominator]
	}
	return owners
}

// pinOversized makes the largest functions stay where their owners would grow too large, and reports
// whether there were any.
func (r *returnGraph) pinOversized(owners []int32) (pinned bool) {
	owned := make([][]int32, len(owners))
	for n := 1; n < len(owners); n++ {
		owned[owners[n]] = append(owned[owners[n]], int32(n))
	}
	sizes := make([]int, len(owners))
	for _, n := range slices.Backward(graphOf(owned).Order[1:]) {
		sizes[n] = r.p.Funcs[n-1].Size()
		slices.SortStableFunc(owned[n], func(a, b int32) int { return cmp.Compare(sizes[a], sizes[b]) })
		for _, part := range owned[n] {
			if sizes[n]+sizes[part] <= r.p.Limits.InlineGrowth || sizes[part] <= r.p.Limits.InlineTrivial {
				sizes[n] += sizes[part]
			} else {
				r.succs[root], pinned = append(r.succs[root], part), true
			}
		}
	}
	return pinned
}
