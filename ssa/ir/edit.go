package ir

import (
	"slices"

	"basalt/internal/prim"
)

// Term gives a scalar or IntInf variable as an operand for prim.Simplify.
func (f *Func) Term(v Var) prim.Term {
	info := &f.Vars[v]
	term := prim.Term{Var: int32(v), Width: 64}
	if info.Type.IsScalar() {
		term.Width = int32(info.Type.Bits())
	}
	if info.IsConst {
		term.Var, term.Bits = 0, info.Bits
	}
	return term
}

// Expr gives a statement for prim.Simplify. Its Op is zero if the statement's is not scalar.
func (f *Func) Expr(s *Stmt) prim.Expr {
	if !s.Op.IsScalar() {
		return prim.Expr{}
	}
	e := prim.Expr{Op: s.Op, Width: f.Term(s.Result).Width}
	for i, arg := range s.Args {
		e.Args[i] = f.Term(arg)
	}
	return e
}

// SetsRoundingMode reports whether the rounding mode may change while the program runs.
func (p *Program) SetsRoundingMode() bool { return p.mentions("fesetround") }

// Branch gives the block to which a Switch sends a key, or zero if that key cannot get there.
func (e *Exit) Branch(key uint64) BlockID {
	for _, c := range e.Cases {
		if c.Key == key {
			return c.Target
		}
	}
	return e.Target
}

// Jump gives a Goto, or Unreachable if target is zero.
func Jump(target BlockID, args ...Var) Exit {
	if target == 0 {
		return Exit{}
	}
	return Exit{Kind: Goto, Target: target, Args: args}
}

// If gives a Switch on a Bool.
func If(condition Var, ifTrue, ifFalse BlockID) Exit {
	return Exit{Kind: Switch, Args: []Var{condition}, Cases: []Case{{Key: 1, Target: ifTrue}}, Target: ifFalse}
}

// NewForwarder adds a block that passes its parameters on to target.
func (f *Func) NewForwarder(target BlockID) BlockID {
	params := f.NewVarsLike(f.Blocks[target].Params)
	b := f.NewBlock(params...)
	f.Blocks[b].Exit = Jump(target, slices.Clone(params)...)
	return b
}

// NewVarsLike adds a variable with the type and name of each given one. The caller must define them.
func (f *Func) NewVarsLike(vars []Var) []Var {
	copies := make([]Var, len(vars))
	for i, v := range vars {
		copies[i] = f.NewVar(f.Vars[v].Type, f.Vars[v].Name)
	}
	return copies
}

// EnterByGoto puts a new block on every other kind of edge into the chosen blocks, which can then
// be given more parameters.
func (f *Func) EnterByGoto(chosen func(b BlockID) bool) {
	for b := range f.Blocks {
		exit := f.Blocks[b].Exit
		if exit.Kind == Goto {
			continue
		}
		var lastTarget, lastAdded BlockID
		exit.EachTarget(func(to *BlockID) {
			if !chosen(*to) {
				return
			}
			if *to != lastTarget {
				lastTarget, lastAdded = *to, f.NewForwarder(*to)
			}
			*to = lastAdded
		})
		f.Blocks[b].Exit = exit
	}
}

// HasStmt reports whether any statement of the function passes the test.
func (f *Func) HasStmt(test func(*Stmt) bool) bool {
	for b := range f.Blocks {
		for i := range f.Blocks[b].Stmts {
			if test(&f.Blocks[b].Stmts[i]) {
				return true
			}
		}
	}
	return false
}

// ExpandGuards cuts a block at each Guard, which becomes a branch to the exit that raise gives.
func (p *Program) ExpandGuards(f *Func, b BlockID, raise func(exception Var) Exit) {
	for {
		whole := f.Blocks[b]
		i := slices.IndexFunc(whole.Stmts, func(stmt Stmt) bool { return stmt.Op == prim.Guard })
		if i < 0 {
			return
		}
		guard, failed, rest := whole.Stmts[i], f.NewBlock(), f.NewBlock()
		f.Blocks[failed].Exit = raise(guard.Args[1])
		p.NoteRaise(&f.Blocks[failed], guard.Origin)
		f.Blocks[rest] = Block{Stmts: whole.Stmts[i+1:], Exit: whole.Exit}
		f.Blocks[b].Stmts = whole.Stmts[:i:i]
		f.Blocks[b].Exit = If(guard.Args[0], failed, rest)
		f.Blocks[b].Exit.Origin = guard.Origin
		b = rest
	}
}
