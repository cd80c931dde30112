// Package inline turns calls into jumps: Loops does it for self tail calls, Contify for functions that
// always return to one place, and Leaves, Functions, Recursive and BaseCases by copying the callee. Each
// assumes and leaves shrunk functions. It imports only ssa/ir, ssa/shrink and internal/.
package inline

import (
	"slices"

	"basalt/internal/origin"
	"basalt/ssa/ir"
)

// splicer copies one function's body into another, in place of a call.
type splicer struct {
	p            *ir.Program
	host, callee *ir.Func
	call         ir.Exit
	varOffset    ir.Var
	blockOffset  ir.BlockID
	operands     []ir.Var // room for every list of variables
	lastOrigin   [2]origin.ID
}

// splice adds a copy of the callee to host, which returns and raises to where the call does,
// and gives the copy's entry block.
func splice(p *ir.Program, host, callee *ir.Func, call ir.Exit) ir.BlockID {
	s := &splicer{
		p: p, host: host, callee: callee, call: call,
		varOffset: ir.Var(len(host.Vars) - 1), blockOffset: ir.BlockID(len(host.Blocks)),
	}
	operands := 0
	for b := range callee.Blocks {
		block := &callee.Blocks[b]
		operands += len(block.Params) + len(block.Exit.Args)
		for i := range block.Stmts {
			operands += len(block.Stmts[i].Args)
		}
	}
	s.operands = make([]ir.Var, operands)
	stmts := make([]ir.Stmt, callee.Size()-len(callee.Blocks))
	host.Vars = append(host.Vars, callee.Vars[1:]...)
	host.Blocks = append(host.Blocks, callee.Blocks...)
	for b := range callee.Blocks {
		block := &host.Blocks[s.blockOffset+ir.BlockID(b)]
		n := copy(stmts, block.Stmts)
		block.Params, block.Stmts, stmts = s.vars(block.Params), stmts[:n:n], stmts[n:]
		for i := range block.Stmts {
			s.stmt(&block.Stmts[i])
		}
		s.exit(block)
		if call.Handler != 0 {
			p.ExpandGuards(host, s.blockOffset+ir.BlockID(b), func(exception ir.Var) ir.Exit { return ir.Jump(call.Handler, exception) })
		}
	}
	return s.blockOffset
}

func (s *splicer) vars(vars []ir.Var) []ir.Var {
	copies := s.operands[:len(vars):len(vars)]
	s.operands = s.operands[len(vars):]
	for i, v := range vars {
		copies[i] = v + s.varOffset
	}
	return copies
}

func (s *splicer) origin(id origin.ID) origin.ID {
	if id != s.lastOrigin[0] || s.lastOrigin[1] == 0 {
		s.lastOrigin = [2]origin.ID{id, s.p.Origins.Inlined(id, s.call.Origin)}
	}
	return s.lastOrigin[1]
}

func (s *splicer) stmt(stmt *ir.Stmt) {
	stmt.Args, stmt.Origin = s.vars(stmt.Args), s.origin(stmt.Origin)
	if stmt.Result != 0 {
		stmt.Result += s.varOffset
	}
}

func (s *splicer) exit(block *ir.Block) {
	exit := &block.Exit
	exit.Args, exit.Cases, exit.Origin = s.vars(exit.Args), slices.Clone(exit.Cases), s.origin(exit.Origin)
	exit.EachTarget(func(to *ir.BlockID) { *to += s.blockOffset })
	if s.call.Kind == ir.TailCall {
		return
	}
	switch exit.Kind {
	case ir.Return:
		*exit = ir.Jump(s.call.Target, exit.Args...)
	case ir.Raise:
		if s.call.Handler != 0 {
			s.p.NoteRaise(block, exit.Origin)
			*exit = ir.Jump(s.call.Handler, exit.Args...)
		}
	case ir.TailCall:
		exit.Kind, exit.Handler = ir.Call, s.call.Handler
		if slices.Equal(s.p.Funcs[exit.Callee].Results, s.callee.Results) { // or else it never returns
			exit.Target = s.call.Target
		}
	case ir.Call:
		if exit.Handler == 0 {
			exit.Handler = s.call.Handler
		}
	}
}
