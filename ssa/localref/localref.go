// Package localref turns each mutable object that never leaves its function into variables:
//
//	  r: ref = new 0:w32
//	  switch c [true b1] else b2             switch c [true b1] else b2
//	b1:                                    b1:
//	  set .0 r, x                    =>      return x
//	  goto b2                              b2:
//	b2:                                      return 0:w32
//	  y: w32 = get .0 r
//	  return y
//
// Loops and handlers are edges like any others. An object stays if it is used where a continuation may run
// again, since that would restore a variable. It assumes and leaves shrunk functions.
// It imports only ssa/ir, ssa/repair, ssa/shrink and internal/.
package localref

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/ir"
	"basalt/ssa/repair"
	"basalt/ssa/shrink"
)

// Run runs the pass.
func Run(p *ir.Program) {
	reentry := p.Reentry()
	shrink.Repeat(p, p.Limits.LocalRefNesting, func(f *ir.Func) bool {
		if !f.HasStmt(func(stmt *ir.Stmt) bool { return isMutableObject(p, f, stmt) }) {
			return false
		}
		order := f.CFG().Order
		local := localObjects(p, f, order, reentry.Reruns(f))
		if !slices.Contains(local, true) {
			return false
		}
		replace(f, order, local)
		return true
	})
}

func isMutableObject(p *ir.Program, f *ir.Func, stmt *ir.Stmt) bool {
	return stmt.Op == prim.New && p.Effects(f, stmt)&prim.Fresh != 0
}

// localObjects marks the new mutable objects that are only read and written.
func localObjects(p *ir.Program, f *ir.Func, order []ir.BlockID, reruns ir.Reruns) []bool {
	local, variants := make([]bool, len(f.Vars)), make([]int32, len(f.Vars))
	escape := func(vars []ir.Var) {
		for _, v := range vars {
			local[v] = false
		}
	}
	for _, b := range order { // definitions come before uses
		for i := range f.Blocks[b].Stmts {
			stmt := &f.Blocks[b].Stmts[i]
			if (stmt.Op == prim.Get || stmt.Op == prim.Set) && variants[stmt.Args[0]] == stmt.Variant && !reruns.Has(b) {
				escape(stmt.Args[1:])
			} else if escape(stmt.Args); isMutableObject(p, f, stmt) {
				local[stmt.Result], variants[stmt.Result] = true, stmt.Variant
			}
		}
		escape(f.Blocks[b].Exit.Args)
	}
	return local
}

func replace(f *ir.Func, order []ir.BlockID, local []bool) {
	firstField := make([]ir.Var, len(local)) // an object's variables are consecutive
	var assigned []ir.Var
	for _, b := range order {
		block := &f.Blocks[b]
		stmts := make([]ir.Stmt, 0, len(block.Stmts))
		for _, stmt := range block.Stmts {
			switch {
			case local[stmt.Result]:
				firstField[stmt.Result] = ir.Var(len(f.Vars))
				for _, value := range stmt.Args {
					field := f.NewVar(f.TypeOf(value), f.Vars[stmt.Result].Name)
					assigned, stmts = append(assigned, field), append(stmts, repair.Assign(field, value))
				}
			case len(stmt.Args) == 0 || !local[stmt.Args[0]]:
				stmts = append(stmts, stmt)
			case stmt.Op == prim.Set:
				stmts = append(stmts, repair.Assign(firstField[stmt.Args[0]]+ir.Var(stmt.Index), stmt.Args[1]))
			default:
				assigned = append(assigned, stmt.Result)
				stmts = append(stmts, repair.Assign(stmt.Result, firstField[stmt.Args[0]]+ir.Var(stmt.Index)))
			}
		}
		block.Stmts = stmts
	}
	repair.Variables(f, assigned)
}
