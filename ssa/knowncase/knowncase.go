// Package knowncase removes tests whose outcome follows from the Switches and Guards that dominate them:
// of variants, of words' ranges, and of the order of two words. It also threads jumps: an edge to a small
// block whose Switch it already decides goes to a copy of that block without the Switch.
//
//	  c: bool = ltS a, b                     c: bool = ltS a, b
//	  switch c [true b1] else b2             switch c [true b1] else b2
//	b1:                                    b1:
//	  goto b3($LESS)                 =>      ... what b4 does
//	b2:                                    b2:
//	  goto b3($GREATER)                      ... what b5 does
//	b3(o: order):
//	  switch o [LESS b4] else b5
//
// It never threads into a loop from outside. It assumes and leaves shrunk functions, and finds more
// after cse. It imports only ssa/ir, ssa/repair, ssa/shrink and internal/.
package knowncase

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/ir"
	"basalt/ssa/ir/cfg"
	"basalt/ssa/shrink"
)

// Run runs the pass.
func Run(p *ir.Program) {
	shrink.Repeat(p, p.Limits.KnownCaseRounds, func(f *ir.Func) bool {
		if len(f.Blocks) == 1 && !f.HasStmt(func(stmt *ir.Stmt) bool { return stmt.Op == prim.Guard }) {
			return false
		}
		w := &walker{
			facts: facts{p: p, f: f, defs: make([]*ir.Stmt, len(f.Vars)), known: make([]knowledge, len(f.Vars)), relations: map[pair]relation{}},
			graph: f.CFG(), blocks: make([]blockState, len(f.Blocks)),
		}
		w.dominators = w.graph.Dominators()
		w.dominators.Walk(w.enter, func(b ir.BlockID) { w.undo(w.blocks[b].mark) })
		thread(f, w.shortcuts)
		return w.changed || len(w.shortcuts) > 0
	})
}

// walker goes down the dominator tree.
type walker struct {
	facts
	graph      *cfg.Graph[ir.BlockID]
	dominators *cfg.Dominators[ir.BlockID]
	loops      *cfg.Loops[ir.BlockID] // found on first use
	blocks     []blockState
	shortcuts  []shortcut
	changed    bool
}

type blockState struct {
	tested ir.Var // by the one Switch that leads here, if any
	among  values // for which it does
	mark   int    // in the log, on entry
}

func (w *walker) enter(b ir.BlockID) {
	block, state := &w.f.Blocks[b], &w.blocks[b]
	if state.mark = len(w.log); state.tested != 0 {
		w.narrow(state.tested, state.among)
	}
	for i := range block.Stmts {
		w.replaceKnownTruths(block.Stmts[i].Args)
		w.dropWrapping(&block.Stmts[i])
		w.run(&block.Stmts[i])
	}
	w.replaceKnownTruths(block.Exit.Args)
	switch block.Exit.Kind {
	case ir.Switch:
		w.pruneSwitch(&block.Exit)
		w.informTargets(b, &block.Exit)
	case ir.Goto:
		w.findShortcut(b, &block.Exit.Target, block.Exit.Args)
	}
}

func (w *walker) replaceKnownTruths(operands []ir.Var) {
	for i, v := range operands {
		if info := &w.f.Vars[v]; info.Type == ir.Bool && !info.IsConst && w.of(v).isOne() {
			operands[i], w.changed = w.f.NewConst(ir.Const{Type: ir.Bool, Bits: keyOf(ir.Bool, w.of(v).Low)}), true
		}
	}
}

// dropWrapping makes plain arithmetic of what wraps at 63 bits and cannot get so far.
func (w *walker) dropWrapping(stmt *ir.Stmt) {
	if stmt.Op < prim.Wrap63 || stmt.Op > prim.Mul63 {
		return
	}
	if _, fits := w.f.Expr(stmt).Range63(&w.facts); !fits {
		return
	}
	if w.changed = true; stmt.Op == prim.Wrap63 {
		stmt.Op = prim.ResizeS
		return
	}
	for _, operand := range stmt.Args {
		w.narrow(operand, values{Range: prim.FullRange(63)})
	}
	stmt.Op = stmt.Op.Unwrapped()
}

// remaining gives the values for which a Switch takes none of its cases, and whether there may be any.
func remaining(t ir.TypeID, possible values, cases []ir.Case) (values, bool) {
	for _, c := range cases {
		if value := valueOf(t, c.Key); !possible.isOne() {
			possible = possible.without(value)
		} else if possible.Low == value {
			return possible, false
		}
	}
	return possible, true
}

func (w *walker) pruneSwitch(exit *ir.Exit) {
	t, possible, before := w.f.TypeOf(exit.Args[0]), w.of(exit.Args[0]), len(exit.Cases)
	exit.Cases = slices.DeleteFunc(exit.Cases, func(c ir.Case) bool { return !possible.has(valueOf(t, c.Key)) })
	w.changed = w.changed || len(exit.Cases) < before
	if _, isTaken := remaining(t, possible, exit.Cases); !isTaken && exit.Target != 0 {
		exit.Target, w.changed = 0, true
	}
}

// informTargets tells each block that only this Switch leads to for which values it does,
// and looks for shortcuts through the others.
func (w *walker) informTargets(b ir.BlockID, exit *ir.Exit) {
	tested := exit.Args[0]
	inform := func(edge *ir.BlockID, among values) {
		state, preds := &w.blocks[*edge], w.graph.Preds(*edge)
		if preds[0] != b || preds[len(preds)-1] != b {
			defer w.undo(len(w.log))
			w.narrow(tested, among)
			w.findShortcut(b, edge, nil)
			return
		}
		if state.tested != 0 {
			among = values{Range: prim.Range{Low: min(among.Low, state.among.Low), High: max(among.High, state.among.High)}}
		}
		state.tested, state.among = tested, among
	}
	for i, c := range exit.Cases {
		inform(&exit.Cases[i].Target, only(valueOf(w.f.TypeOf(tested), c.Key)))
	}
	if exit.Target != 0 {
		rest, _ := remaining(w.f.TypeOf(tested), w.of(tested), exit.Cases)
		inform(&exit.Target, rest)
	}
}
