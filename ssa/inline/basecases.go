package inline

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/ir"
	"basalt/ssa/shrink"
)

// BaseCases copies the short ways through a tree recursion, such as an interpreter's constants and variables, to the
// calls within that recursion. Many of those calls reach a leaf, and each place then has branches of its own to predict.
//
//	call eval(e)   =>   switch e [Num: get Num.0 e] else call eval(e)
//
// What is copied changes nothing, so the call can start again from the top.
func BaseCases(p *ir.Program, threshold int) {
	calls := p.CallGraph()
	heads, sites := make([]*ir.Func, len(p.Funcs)), make([][]ir.BlockID, len(p.Funcs))
	p.EachFunc(func(id ir.FuncID, f *ir.Func) {
		if !calls.Recursive[id] {
			return
		}
		var within []ir.BlockID
		cold := coldBlocks(f)
		f.EachCall(func(b ir.BlockID, call *ir.Exit) {
			if call.Kind == ir.Call && calls.Component[call.Callee] == calls.Component[id] && !cold[b] && call.Count != ir.Never {
				within = append(within, b)
			}
		})
		if callsAgain(f, within) {
			sites[id], heads[id] = within, headOf(p, id, p.Limits.InlineBaseCase)
		}
	})
	shrink.After(p, func(id ir.FuncID, f *ir.Func) (changed bool) {
		room := min(threshold*p.Limits.InlineBaseGrowth, p.Limits.InlineGrowth-f.Size())
		for _, b := range sites[id] {
			call := f.Blocks[b].Exit
			if head := heads[call.Callee]; head != nil && head.Size() <= room {
				entry := splice(p, f, head, call)
				head.EachCall(func(rest ir.BlockID, _ *ir.Exit) {
					exit := &f.Blocks[entry+rest].Exit
					exit.Origin, exit.Count = call.Origin, call.Count
				})
				f.Blocks[b].Exit, room, changed = ir.Jump(entry, call.Args...), room-head.Size(), true
			}
		}
		return changed
	})
}

// callsAgain reports whether one of some calls may be followed by another, or by a turn of a loop.
func callsAgain(f *ir.Func, sites []ir.BlockID) bool {
	after := make([]bool, len(f.Blocks))
	for b := range f.Blocks {
		_, isSite := slices.BinarySearch(sites, ir.BlockID(b))
		again := isSite && after[b]
		if isSite || after[b] {
			f.Blocks[b].Exit.EachTarget(func(to *ir.BlockID) { after[*to], again = true, again || int(*to) <= b })
		}
		if again {
			return true
		}
	}
	return false
}

// repeatableCost gives the cost of a block that may be run twice, or else more than most.
func repeatableCost(p *ir.Program, f *ir.Func, block *ir.Block, most int) (cost int) {
	for i := range block.Stmts {
		stmt := &block.Stmts[i]
		if p.Effects(f, stmt)&(prim.Writes|prim.Collects) != 0 && stmt.Op != prim.Guard || stmt.Op == prim.CCall || stmt.Op == prim.ArrayNew {
			return most + 1
		}
		cost += stmtCost(stmt)
	}
	switch block.Exit.Kind {
	case ir.Goto, ir.Return:
		return cost
	case ir.Switch:
		return cost + 1
	}
	return most + 1
}

// shortWays marks the blocks on the ways from the entry to a return that cost no more than most.
func shortWays(p *ir.Program, f *ir.Func, most int) []bool {
	before, own := slices.Repeat([]int{most + 1}, len(f.Blocks)), make([]int, len(f.Blocks))
	before[0] = 0
	for b := range f.Blocks {
		if before[b] <= most {
			own[b] = repeatableCost(p, f, &f.Blocks[b], most)
			f.Blocks[b].Exit.EachTarget(func(to *ir.BlockID) {
				if int(*to) > b {
					before[*to] = min(before[*to], before[b]+own[b])
				}
			})
		}
	}
	onward, short := make([]int, len(f.Blocks)), make([]bool, len(f.Blocks))
	for b := len(f.Blocks) - 1; b >= 0; b-- {
		rest := most + 1
		if f.Blocks[b].Exit.Kind == ir.Return {
			rest = 0
		}
		f.Blocks[b].Exit.EachTarget(func(to *ir.BlockID) {
			if int(*to) > b {
				rest = min(rest, onward[*to])
			}
		})
		onward[b] = own[b] + rest
		if short[b] = before[b]+onward[b] <= most; !short[b] {
			onward[b] = most + 1
		}
	}
	return short
}

// headOf gives a function with only the short ways of another, which it calls for all else; or nil.
func headOf(p *ir.Program, id ir.FuncID, most int) *ir.Func {
	short := shortWays(p, p.Funcs[id], most)
	if !short[0] {
		return nil
	}
	head := duplicate(p, p.Funcs[id])
	entry, rest := head.Blocks[0].Exit.Target, head.NewBlock()
	head.Blocks[rest].Exit = ir.Exit{Kind: ir.TailCall, Callee: id, Args: slices.Clone(head.Params())}
	leaves := func(c ir.Case) bool { return c.Target == rest }
	for b := entry; b < rest; b++ {
		if !short[b-entry] {
			continue
		}
		exit := &head.Blocks[b].Exit
		exit.EachCount(func(c *ir.Count) { *c = 0 })
		exit.EachTarget(func(to *ir.BlockID) {
			if *to <= b || !short[*to-entry] {
				*to = rest
			}
		})
		if slices.ContainsFunc(exit.Cases, leaves) && (exit.Target == 0 || exit.Target == rest) {
			exit.Target, exit.Cases = rest, slices.DeleteFunc(exit.Cases, leaves)
		}
	}
	shrink.Func(p, head)
	return head
}
