// Package splitfuncs cuts huge functions into parts, since root placement and LLVM take more than linear
// time in the size of a function. It imports only ssa/ir and internal/.
package splitfuncs

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/ir"
)

// limits says what to cut, and how finely. Sizes count statements and exits.
type limits struct {
	largestWhole int // the size of the largest function that is left alone
	part         int // the size at which a part is full
	looseValues  int // how many values a part may hand on before it bundles them
}

// Run replaces each huge function by parts that tail call one another, with what is live as arguments:
//
//	fun f(x: w32): w32 {           fun f(x: w32): w32 {
//	  y: w32 = add x, x              y: w32 = add x, x
//	  goto b1                =>      tailcall f#2(y)
//	b1:                            fun f#2(y: w32): w32 {
//	  z: w32 = mul y, y              z: w32 = mul y, y
//	  return z                       return z
//
// Small loops stay whole. No value stays reachable for longer than it did. A function is left as it is if
// its parts would need so many arguments that nothing is gained. It must follow every pass that inlines.
func Run(p *ir.Program) {
	run(p, limits{largestWhole: p.Limits.SplitWhole, part: p.Limits.SplitPart, looseValues: p.Limits.SplitValues})
}

func run(p *ir.Program, l limits) {
	for id, f := range p.Funcs {
		if ir.FuncID(id) == p.Main || f.Size() <= l.largestWhole {
			continue
		}
		cutLongBlocks(f, l.part)
		groupCases(f, l.part)
		if plan := partition(f, l.part); len(plan.parts) > 1 && plan.route(p, l.looseValues) {
			plan.rewrite(p)
		}
	}
}

func (plan *plan) rewrite(p *ir.Program) {
	f := plan.f
	for _, part := range plan.parts {
		for _, b := range part.bundles {
			block := &f.Blocks[b.madeIn]
			block.Stmts = append(slices.Clip(block.Stmts), ir.Stmt{Op: prim.New, Result: b.tuple, Args: b.values, Origin: f.Origin})
		}
	}
	c := &copier{plan: plan, firstAdded: ir.FuncID(len(p.Funcs)), vars: make([]renamed[ir.Var], len(f.Vars)), blocks: make([]renamed[ir.BlockID], len(f.Blocks))}
	first := c.copyPart(0)
	for i := 1; i < len(plan.parts); i++ {
		p.Funcs = append(p.Funcs, c.copyPart(partID(i)))
	}
	f.Blocks, f.Vars = first.Blocks, first.Vars
}

// copier makes a function of each part in turn.
type copier struct {
	*plan
	firstAdded ir.FuncID // the function of part 1
	out        *ir.Func
	vars       []renamed[ir.Var]
	blocks     []renamed[ir.BlockID]
}

// renamed is what something is called in one of the new functions.
type renamed[T any] struct {
	in *ir.Func
	to T
}

func (c *copier) copyPart(id partID) *ir.Func {
	part := &c.parts[id]
	out := ir.NewFunc(c.f.Name, c.f.Origin)
	c.out, out.Results = out, slices.Clone(c.f.Results)
	for _, b := range part.blocks {
		if c.blocks[b] = (renamed[ir.BlockID]{in: out}); b != 0 {
			c.blocks[b].to = out.NewBlock()
		}
	}
	if entry := part.blocks[0]; entry != 0 {
		c.enter(part, entry)
	}
	for _, b := range part.blocks {
		block := c.f.Blocks[b]
		block.Params, block.Exit.Args = c.rename(block.Params), c.rename(block.Exit.Args)
		for i := range block.Stmts {
			s := &block.Stmts[i]
			if s.Args = c.rename(s.Args); s.Result != 0 {
				s.Result = c.variable(s.Result)
			}
		}
		if exit := &block.Exit; exit.Kind == ir.Goto && c.partOf[exit.Target] != id {
			*exit = c.leave(exit.Target, exit.Args)
		}
		block.Exit.EachTarget(func(to *ir.BlockID) { *to = c.target(*to) })
		out.Blocks[c.blocks[b].to] = block
	}
	return out
}

// enter writes the block that takes a part's arguments. It is apart from the first one, which may head a loop.
func (c *copier) enter(part *part, first ir.BlockID) {
	start := &c.out.Blocks[0]
	passed := c.newVarsLike(c.f.Blocks[first].Params)
	start.Params, start.Exit = slices.Concat(passed, c.rename(part.live)), ir.Jump(c.blocks[first].to, passed...)
	for _, b := range part.bundles {
		for i, v := range b.values {
			if c.vars[v].in != c.out { // or it is an argument too, on its way to another part
				start.Stmts = append(start.Stmts, ir.Stmt{Op: prim.Get, Index: int32(i), Result: c.variable(v), Args: []ir.Var{c.variable(b.tuple)}})
			}
		}
	}
}

// leave gives the exit that goes to the first block of another part.
func (c *copier) leave(to ir.BlockID, args []ir.Var) ir.Exit {
	next := c.partOf[to]
	return ir.Exit{Kind: ir.TailCall, Callee: c.firstAdded + ir.FuncID(next-1), Origin: c.f.Origin, Args: slices.Concat(args, c.rename(c.parts[next].live))}
}

// target gives the copy of a block of this part, or a block that leaves for one of another.
func (c *copier) target(b ir.BlockID) ir.BlockID {
	if c.blocks[b].in != c.out {
		params := c.newVarsLike(c.f.Blocks[b].Params)
		c.blocks[b] = renamed[ir.BlockID]{c.out, c.out.NewBlock(params...)}
		c.out.Blocks[c.blocks[b].to].Exit = c.leave(b, params)
	}
	return c.blocks[b].to
}

func (c *copier) newVarLike(v ir.Var) ir.Var {
	c.out.Vars = append(c.out.Vars, c.f.Vars[v])
	return ir.Var(len(c.out.Vars) - 1)
}

func (c *copier) variable(v ir.Var) ir.Var {
	if c.vars[v].in != c.out {
		c.vars[v] = renamed[ir.Var]{c.out, c.newVarLike(v)}
	}
	return c.vars[v].to
}

func (c *copier) rename(vars []ir.Var) []ir.Var { return mapped(vars, c.variable) }

func (c *copier) newVarsLike(vars []ir.Var) []ir.Var { return mapped(vars, c.newVarLike) }

func mapped(vars []ir.Var, change func(ir.Var) ir.Var) []ir.Var {
	changed := make([]ir.Var, len(vars))
	for i, v := range vars {
		changed[i] = change(v)
	}
	return changed
}
