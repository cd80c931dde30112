package inline

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/ir"
)

// summary is what the inliner knows of a callee.
type summary struct {
	cost         int    // roughly its machine instructions
	examined     uint64 // a bit for each parameter among its examinedValues
	hasLoop      bool
	isSlow       bool // it loops, or makes or copies an array, so its call is a small part of its time
	hasCall      bool // on a path that may return
	isRecursive  bool // it calls itself directly
	alwaysRaises bool
	givesKnown   bool // some result is a constant or a new object
}

// coldBlocks marks the blocks from which every path soon raises or stops. It relies on blocks being in
// reverse postorder.
func coldBlocks(f *ir.Func) []bool {
	cold := make([]bool, len(f.Blocks))
	for b := len(f.Blocks) - 1; b >= 0; b-- {
		exit := &f.Blocks[b].Exit
		isCold := exit.Kind != ir.Return && exit.Kind != ir.TailCall
		exit.EachTarget(func(to *ir.BlockID) { isCold = isCold && cold[*to] })
		cold[b] = isCold
	}
	return cold
}

func hasLoop(f *ir.Func) (found bool) {
	for b := range f.Blocks {
		f.Blocks[b].Exit.EachTarget(func(to *ir.BlockID) { found = found || int(*to) <= b })
	}
	return found
}

// knownValues marks the constants and the results of New.
func knownValues(f *ir.Func) []bool {
	known := make([]bool, len(f.Vars))
	for v := range f.Vars {
		known[v] = f.Vars[v].IsConst
	}
	for b := range f.Blocks {
		for i := range f.Blocks[b].Stmts {
			if stmt := &f.Blocks[b].Stmts[i]; stmt.Op == prim.New {
				known[stmt.Result] = true
			}
		}
	}
	return known
}

func stmtCost(stmt *ir.Stmt) int {
	switch op := stmt.Op; {
	case op == prim.ResizeS, op == prim.ResizeU, op == prim.IntInfBits, op == prim.IntInfFromBits, op == prim.Freeze,
		op == prim.Count, op == prim.NoteRaise, // so that a program is inlined alike with or without them
		op == prim.New && len(stmt.Args) == 0:
		return 0
	case op.Info().Result == prim.Bool: // a test is paid for by its Guard or Switch
		return 0
	case op == prim.New, op == prim.CCall, op == prim.ArrayCopy:
		return 2 + len(stmt.Args)
	case op == prim.ArrayNew:
		return 10
	}
	return 1
}

func exitCost(exit *ir.Exit) int {
	switch exit.Kind {
	case ir.Switch:
		return 1 + len(exit.Cases)
	case ir.Call, ir.TailCall:
		return 3 + len(exit.Args)
	case ir.Raise:
		return 1
	}
	return 0
}

// examinedValues marks the variables that the function tests, takes apart or divides by.
func examinedValues(f *ir.Func) []bool {
	examined := make([]bool, len(f.Vars))
	for b := range f.Blocks {
		block := &f.Blocks[b]
		for i := range block.Stmts {
			switch stmt := &block.Stmts[i]; stmt.Op {
			case prim.Get, prim.Set, prim.IntInfBits, prim.Guard:
				examined[stmt.Args[0]] = true
			case prim.QuotS, prim.QuotU, prim.RemS, prim.RemU:
				examined[stmt.Args[1]] = true
			}
		}
		if block.Exit.Kind == ir.Switch {
			examined[block.Exit.Args[0]] = true
		}
	}
	return examined
}

func summarize(id ir.FuncID, f *ir.Func) summary {
	cold, known, examined := coldBlocks(f), knownValues(f), examinedValues(f)
	s := summary{hasLoop: hasLoop(f), alwaysRaises: cold[0]}
	for b := range f.Blocks {
		block := &f.Blocks[b]
		for i := range block.Stmts {
			s.cost += stmtCost(&block.Stmts[i])
		}
		exit := &block.Exit
		s.cost += exitCost(exit)
		switch exit.Kind {
		case ir.Return:
			s.givesKnown = s.givesKnown || slices.ContainsFunc(exit.Args, func(v ir.Var) bool { return known[v] })
		case ir.Call, ir.TailCall:
			s.hasCall, s.isRecursive = s.hasCall || !cold[b], s.isRecursive || exit.Callee == id
		}
	}
	s.isSlow = s.hasLoop || f.HasStmt(func(stmt *ir.Stmt) bool { return stmt.Op == prim.ArrayNew || stmt.Op == prim.ArrayCopy })
	for i, param := range f.Params() {
		if examined[param] {
			s.examined |= 1 << i
		}
	}
	return s
}
