package exits

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/flow"
	"basalt/ssa/ir"
	"basalt/ssa/shrink"
)

// ReturnNearRaises makes the functions between a busy handler and the raises that it expects return
// their exceptions, as a flag and a value after their results:
//
//	fun find(k): w32 {                     fun find(k): w32, bool, exn {
//	  guard c, $Missing                      switch c [true b1] else b2
//	  return x                     =>      b1: return 0:w32, true, $Missing
//	}                                      b2: return x, false, null:exn
//
// A raise that cuts the stack makes the processor mispredict the returns that follow it; a flag costs
// a test after each call. Any set of whole tail-call cycles may be so changed, since a handler stays on
// its call for as long as something below can still raise.
func ReturnNearRaises(p *ir.Program) {
	chosen := chooseNear(p)
	if !slices.Contains(chosen, true) || p.TracesRaises { // a returned exception would leave no trace
		return
	}
	results := make([][]ir.TypeID, len(p.Funcs))
	for id, f := range p.Funcs {
		if results[id] = f.Results; chosen[id] {
			f.Results = slices.Concat(f.Results, []ir.TypeID{ir.Bool, p.Exn})
		}
	}
	shrink.After(p, func(id ir.FuncID, f *ir.Func) bool {
		r := flagRewriter{p: p, f: f, id: id, chosen: chosen, results: results}
		return r.rewrite()
	})
	Prune(p)
}

// isFault reports whether an exception is one of the failed checks that programs seldom handle.
func isFault(p *ir.Program, f *ir.Func, exception ir.Var) bool {
	c, ok := f.ConstOf(exception)
	if !ok || c.Static() == 0 {
		return false
	}
	switch p.Types[p.Exn].Variants[p.Statics[c.Static()].Variant].Name {
	case "Overflow", "Div", "Subscript", "Size", "Chr", "Domain", "Match", "Bind":
		return true
	}
	return false
}

func chooseNear(p *ir.Program) []bool {
	unhandled := func(call *ir.Exit) bool { return call.Handler == 0 }
	raises := spread(p, raisesDirectly, unhandled)
	expects := spread(p, func(f *ir.Func, block *ir.Block) bool {
		return block.Exit.Kind == ir.Raise && !isFault(p, f, block.Exit.Args[0]) ||
			slices.ContainsFunc(block.Stmts, func(s ir.Stmt) bool { return s.Op == prim.Guard && !isFault(p, f, s.Args[1]) })
	}, unhandled)
	recursive := p.CallGraph().Recursive
	// A recursion that only checks its arithmetic would pay for flags and never use them.
	joins := func(id ir.FuncID) bool { return expects[id] || raises[id] && !recursive[id] }

	chosen, tried := make([]bool, len(p.Funcs)), make([]bool, len(p.Funcs))
	once := onceBlocks(p)
	for id, f := range p.Funcs {
		f.EachCall(func(b ir.BlockID, call *ir.Exit) {
			if call.Handler == 0 || !expects[call.Callee] || tried[call.Callee] || once[flow.Site{Func: ir.FuncID(id), Block: b}] {
				return
			}
			tried[call.Callee] = true
			for _, member := range raisersBelow(p, call.Callee, joins, recursive) {
				chosen[member] = true
			}
		})
	}
	return chosen
}

func onceBlocks(p *ir.Program) map[flow.Site]bool {
	once := map[flow.Site]bool{}
	for _, f := range flow.RunOnce(p) {
		for _, region := range f.Regions {
			if b := region.Blocks[0]; !region.Repeats && p.Funcs[f.ID].Blocks[b].Exit.Handler != 0 {
				once[flow.Site{Func: f.ID, Block: b}] = true
			}
		}
	}
	return once
}

// raisersBelow gives a function and those that raise through it, or nil if they are too much code, if a cycle
// of tail calls among them could not be kept, or if a recursion that only ends by overflow would become such a cycle.
func raisersBelow(p *ir.Program, top ir.FuncID, joins func(ir.FuncID) bool, recursive []bool) []ir.FuncID {
	members, seen, size := []ir.FuncID{top}, map[ir.FuncID]bool{top: true}, 0
	for i := 0; i < len(members); i++ {
		f := p.Funcs[members[i]]
		size += f.Size()
		fits := size <= p.Limits.NearRaisesSize && !f.TopLevel
		f.EachCall(func(_ ir.BlockID, call *ir.Exit) {
			if !fits || call.Handler != 0 || !joins(call.Callee) {
				return
			}
			switch {
			case !recursive[call.Callee]:
			case call.Kind == ir.TailCall:
				fits = slices.Equal(f.Results, p.Funcs[call.Callee].Results)
			default:
				fits = call.Target != 0 || !recursive[members[i]]
			}
			if !seen[call.Callee] {
				seen[call.Callee], members = true, append(members, call.Callee)
			}
		})
		if !fits {
			return nil
		}
	}
	return members
}

type flagRewriter struct {
	p       *ir.Program
	f       *ir.Func
	id      ir.FuncID
	chosen  []bool
	results [][]ir.TypeID // as they were
}

func (r *flagRewriter) rewrite() (changed bool) {
	for b := range ir.BlockID(len(r.f.Blocks)) {
		exit := r.f.Blocks[b].Exit
		switch {
		case exit.IsCall() && (r.chosen[exit.Callee] || r.chosen[r.id]):
			exit, changed = r.call(exit), true
		case !r.chosen[r.id]:
		case exit.Kind == ir.Return:
			exit = r.giveBack(exit.Args)
		case exit.Kind == ir.Raise:
			exit = r.raise(exit.Args[0])
		}
		if r.f.Blocks[b].Exit = exit; r.chosen[r.id] {
			r.p.ExpandGuards(r.f, b, r.raise)
		}
	}
	return changed || r.chosen[r.id]
}

func (r *flagRewriter) giveBack(values []ir.Var) ir.Exit {
	if r.chosen[r.id] {
		values = slices.Concat(values, []ir.Var{r.f.NewConst(ir.Const{Type: ir.Bool}), r.f.NewConst(ir.Const{Type: r.p.Exn})})
	}
	return ir.Exit{Kind: ir.Return, Args: values}
}

func (r *flagRewriter) raise(exception ir.Var) ir.Exit {
	if !r.chosen[r.id] {
		return ir.Exit{Kind: ir.Raise, Args: []ir.Var{exception}}
	}
	var values []ir.Var
	for _, t := range r.results[r.id] {
		values = append(values, r.f.NewConst(ir.Const{Type: t}))
	}
	return ir.Exit{Kind: ir.Return, Args: append(values, r.f.NewConst(ir.Const{Type: ir.Bool, Bits: 1}), exception)}
}

func (r *flagRewriter) block(exit ir.Exit, params ...ir.Var) ir.BlockID {
	b := r.f.NewBlock(params...)
	r.f.Blocks[b].Exit = exit
	return b
}

// call rewrites a call by or of a chosen function.
func (r *flagRewriter) call(call ir.Exit) ir.Exit {
	sameResults := slices.Equal(r.results[r.id], r.results[call.Callee])
	if call.Kind == ir.Call && !r.chosen[call.Callee] || call.Kind == ir.TailCall && r.chosen[r.id] && r.chosen[call.Callee] && sameResults {
		return call
	}
	var params []ir.Var
	for _, t := range r.p.Funcs[call.Callee].Results {
		params = append(params, r.f.NewVar(t, ""))
	}
	n := len(r.results[call.Callee])
	next := ir.Jump(call.Target, slices.Clone(params[:n])...)
	if call.Kind == ir.TailCall && sameResults {
		next = r.giveBack(slices.Clone(params[:n]))
	}
	if r.chosen[call.Callee] {
		raised := r.raise(params[n+1])
		if call.Handler != 0 {
			raised = ir.Jump(call.Handler, params[n+1])
		}
		next = ir.If(params[n], r.block(raised), r.block(next))
	}
	call.Kind, call.Target = ir.Call, r.block(next, params...)
	return call
}
