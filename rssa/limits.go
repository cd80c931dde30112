package rssa

import (
	"slices"

	"basalt/internal/prim"
	"basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// InsertLimitChecks makes sure that every allocation has room. A check stands before the first
// allocation that needs it, and covers all that follow, on any path, until the slack is used up or a
// call or a loop intervenes:
//
//	a = new x          short = heapShort 0
//	b = new a     =>   switch short [true slow] else on
//	                 slow: collectNursery 0; goto on
//	                 on:   a = new x; b = new a
//
// An array gets a test of its own, and a slow way to be allocated. An object of a packing group gets a
// test of that group's room. Afterwards every statement that may collect ends its block.
func InsertLimitChecks(p *ir.Program) {
	p.EachFunc(func(id ssa.FuncID, f *ssa.Func) {
		if p.Summaries[id].UsesHeap {
			checkLimits(p, f)
		}
	})
}

func checkLimits(p *ir.Program, f *ssa.Func) {
	g := f.CFG()
	// roomAfter is still 0 for the source of an edge that closes a loop.
	roomAfter := make([]int, len(f.Blocks))
	for _, b := range g.Order {
		c := limitChecker{p: p, f: f, current: b}
		for i, pred := range g.Preds(b) {
			if i == 0 || roomAfter[pred] < c.room {
				c.room = roomAfter[pred]
			}
		}
		c.rewrite()
		if !p.CallCollects(&f.Blocks[c.current].Exit) {
			roomAfter[b] = c.room
		}
	}
}

// limitChecker rewrites one block into a chain of them.
type limitChecker struct {
	p       *ir.Program
	f       *ssa.Func
	current ssa.BlockID
	room    int // the bytes known to be free
}

func (c *limitChecker) rewrite() {
	stmts, exit := c.f.Blocks[c.current].Stmts, c.f.Blocks[c.current].Exit
	start := 0
	for i := range stmts {
		s := &stmts[i]
		size := c.p.Allocates(c.f, s)
		switch {
		case size > 0 && s.Mode == ssa.InGroup:
			c.check(slices.Clip(stmts[start:i]), s, size)
			start, size = i, 0
		case size > c.room:
			c.room = max(size, ir.Slack)
			c.check(slices.Clip(stmts[start:i]), s, c.room-ir.Slack)
			start = i
		case s.Op == prim.Poll:
			c.poll(slices.Clip(stmts[start:i]), *s)
			start = i + 1
		case s.Op == prim.ArrayNew:
			c.allocateArray(slices.Clip(stmts[start:i]), *s)
			start = i + 1
		case c.p.Effects(c.f, s)&prim.Collects != 0:
			next := c.f.NewBlock()
			c.finish(slices.Clip(stmts[start:i+1]), ssa.Jump(next), next)
			start, c.room = i+1, 0
		}
		c.room -= size
	}
	c.finish(stmts[start:], exit, c.current)
}

func (c *limitChecker) finish(stmts []ssa.Stmt, exit ssa.Exit, next ssa.BlockID) {
	c.f.Blocks[c.current].Stmts, c.f.Blocks[c.current].Exit = stmts, exit
	c.current = next
}

// branch ends the current block with a test, and goes on at join.
func (c *limitChecker) branch(stmts []ssa.Stmt, test ssa.Stmt, ifTrue, ifFalse, join ssa.BlockID) {
	test.Result = c.f.NewVar(ssa.Bool, "")
	c.finish(append(stmts, test), ssa.If(test.Result, ifTrue, ifFalse), join)
}

// inSpaceOf makes a test, or its slow path, be about the group of an allocation that has one.
func inSpaceOf(allocation *ssa.Stmt, s ssa.Stmt) ssa.Stmt {
	if allocation.Mode == ssa.InGroup {
		s.Mode, s.Index = ssa.InGroup, allocation.Index
	}
	return s
}

// check makes sure of so many bytes in the allocation's group, or else of so many beyond the nursery's slack.
// The test has the allocation's origin, or a breakpoint on that line would land in the slow path.
func (c *limitChecker) check(before []ssa.Stmt, allocation *ssa.Stmt, bytes int) {
	extra := c.f.NewConst(ssa.Const{Type: ssa.Word64, Bits: uint64(bytes)})
	join := c.f.NewBlock()
	slow := addBlock(c.f, ssa.Jump(join), inSpaceOf(allocation, ssa.Stmt{Op: prim.CollectNursery, Args: []ssa.Var{extra}, Origin: allocation.Origin}))
	c.branch(before, inSpaceOf(allocation, ssa.Stmt{Op: prim.HeapShort, Args: []ssa.Var{extra}, Origin: allocation.Origin}), slow, addBlock(c.f, ssa.Jump(join)), join)
}

func (c *limitChecker) poll(before []ssa.Stmt, poll ssa.Stmt) {
	c.room = ir.Slack
	join := c.f.NewBlock()
	c.branch(before, ssa.Stmt{Op: prim.PollDue}, addBlock(c.f, ssa.Jump(join), poll), addBlock(c.f, ssa.Jump(join)), join)
}

func (c *limitChecker) allocateArray(before []ssa.Stmt, allocation ssa.Stmt) {
	if allocation.Mode != ssa.InGroup {
		c.room = ir.Slack
	}
	length := allocation.Args[0]
	join := c.f.NewBlock(allocation.Result)
	way := func(op prim.Op) ssa.BlockID {
		array := copyVar(c.f, allocation.Result)
		return addBlock(c.f, ssa.Jump(join, array), ssa.Stmt{Op: op, Mode: allocation.Mode, Index: allocation.Index, Result: array, Args: []ssa.Var{length}, Origin: allocation.Origin})
	}
	placeholder := c.f.NewConst(ssa.Const{Type: c.f.TypeOf(allocation.Result)})
	test := inSpaceOf(&allocation, ssa.Stmt{Op: prim.ArrayFits, Args: []ssa.Var{length, placeholder}, Origin: allocation.Origin})
	c.branch(before, test, way(prim.ArrayNew), way(prim.ArrayNewSlow), join)
}
