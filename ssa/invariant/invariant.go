// Package invariant makes a loop remember the result of a call that would give the same on every turn.
// The first call stays where it was, so it raises what it would have raised, when it would have:
//
//	b1(i): call length(xs) to b2        b1(i, known, n0): if known goto b2(n0) else call length(xs) to b2
//	b2(n): ... goto b1(i + 1)     =>    b2(n): ... goto b1(i + 1, true, n)
//
// Only scalars are remembered, so nothing lives longer than it did. It imports only ssa/ir, ssa/repair,
// ssa/shrink and internal/.
package invariant

import (
	"slices"

	"basalt/ssa/ir"
	"basalt/ssa/ir/cfg"
	"basalt/ssa/repair"
	"basalt/ssa/shrink"
)

// Run runs the pass.
func Run(p *ir.Program) {
	summaries := summarise(p)
	shrink.After(p, func(_ ir.FuncID, f *ir.Func) bool {
		var assigned []ir.Var
		for _, call := range findCalls(p, f, summaries) {
			assigned = append(assigned, call.remember(f)...)
		}
		if assigned != nil {
			repair.Variables(f, assigned)
		}
		return assigned != nil
	})
}

// repeatedCall is a call that gives one result for as long as a loop runs.
type repeatedCall struct {
	block   ir.BlockID
	entries []ir.BlockID // the blocks that enter that loop
}

// definition is where a variable gets its value. A parameter has no statement.
type definition struct {
	block ir.BlockID
	stmt  *ir.Stmt
}

type finder struct {
	p           *ir.Program
	f           *ir.Func
	loops       *cfg.Loops[ir.BlockID]
	writes      []places // by loop header
	definitions []definition
	fuel        int
}

func findCalls(p *ir.Program, f *ir.Func, summaries []summary) (found []repeatedCall) {
	var candidates []ir.BlockID
	f.EachCall(func(b ir.BlockID, call *ir.Exit) {
		results := p.Funcs[call.Callee].Results
		if call.Target != 0 && summaries[call.Callee].worthRemembering() && len(results) > 0 &&
			!slices.ContainsFunc(results, func(t ir.TypeID) bool { return !t.IsScalar() }) {
			candidates = append(candidates, b)
		}
	})
	if candidates == nil {
		return nil
	}
	graph := f.CFG()
	x := newFinder(p, f, graph, summaries)
	for _, b := range candidates {
		call, outermost := &f.Blocks[b].Exit, ir.BlockID(0)
		for loop := x.loops.Innermost[b]; loop != 0; loop = x.loops.Outer[loop] {
			if x.fuel = p.Limits.InvariantChain; summaries[call.Callee].reads&x.writes[loop] != 0 || !x.areInvariant(call.Args, loop) {
				break
			}
			outermost = loop
		}
		if outermost != 0 && len(found) < p.Limits.InvariantCalls {
			inside := func(from ir.BlockID) bool { return x.loops.Contains(outermost, from) }
			found = append(found, repeatedCall{b, slices.DeleteFunc(slices.Clone(graph.Preds(outermost)), inside)})
		}
	}
	return found
}

func newFinder(p *ir.Program, f *ir.Func, graph *cfg.Graph[ir.BlockID], summaries []summary) *finder {
	x := &finder{
		p: p, f: f, loops: graph.Loops(graph.Dominators()),
		writes: make([]places, len(f.Blocks)), definitions: make([]definition, len(f.Vars)),
	}
	signals := p.HandlesSignals()
	for _, b := range graph.Order {
		block, writes := &f.Blocks[b], &x.writes[x.loops.Innermost[b]]
		for _, v := range block.Params {
			x.definitions[v].block = b
		}
		for i := range block.Stmts {
			x.definitions[block.Stmts[i].Result] = definition{b, &block.Stmts[i]}
			*writes |= summariseStmt(p, f, &block.Stmts[i]).writes
		}
		if block.Exit.IsCall() {
			*writes |= summaries[block.Exit.Callee].writes
		}
		if signals {
			*writes = everywhere
		}
	}
	for _, header := range x.loops.Headers {
		x.writes[x.loops.Outer[header]] |= x.writes[header]
	}
	return x
}

func (x *finder) areInvariant(vars []ir.Var, loop ir.BlockID) bool {
	for _, v := range vars {
		at := x.definitions[v]
		if !x.loops.Contains(loop, at.block) {
			continue
		}
		if x.fuel--; at.stmt == nil || x.fuel < 0 {
			return false
		}
		does := summariseStmt(x.p, x.f, at.stmt)
		if does.unrepeatable || does.reads&x.writes[loop] != 0 || !x.areInvariant(at.stmt.Args, loop) {
			return false
		}
	}
	return true
}

// remember rewrites the call, and gives the variables that it assigns.
func (c repeatedCall) remember(f *ir.Func) []ir.Var {
	call := f.Blocks[c.block].Exit
	known, kept := f.NewVar(ir.Bool, "known"), f.NewVarsLike(f.Blocks[call.Target].Params)
	assigned := append(slices.Clone(kept), known)
	for _, b := range c.entries {
		for _, v := range assigned {
			f.Blocks[b].Stmts = append(f.Blocks[b].Stmts, repair.Assign(v, f.NewConst(ir.Const{Type: f.TypeOf(v)})))
		}
	}
	again, first, returned := f.NewBlock(), f.NewBlock(), f.NewForwarder(call.Target)
	f.Blocks[again].Exit = ir.Jump(call.Target, kept...)
	values := append(slices.Clone(f.Blocks[returned].Params), f.NewConst(ir.Const{Type: ir.Bool, Bits: 1}))
	for i, v := range assigned {
		f.Blocks[returned].Stmts = append(f.Blocks[returned].Stmts, repair.Assign(v, values[i]))
	}
	call.Target = returned
	f.Blocks[first].Exit, f.Blocks[c.block].Exit = call, ir.If(known, again, first)
	return assigned
}
