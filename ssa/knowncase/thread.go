package knowncase

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/ir"
	"basalt/ssa/repair"
)

// shortcut is an edge to a join, whose Switch is then sure to take one branch.
type shortcut struct {
	edge *ir.BlockID
	route
}

type route struct{ join, branch ir.BlockID }

// findShortcut tries an edge that passes args, given what is known on it.
func (w *walker) findShortcut(from ir.BlockID, edge *ir.BlockID, args []ir.Var) {
	join := &w.f.Blocks[*edge]
	if join.Exit.Kind != ir.Switch || len(join.Stmts) > w.p.Limits.KnownCaseCopied {
		return
	}
	comesRound := w.graph.Retreats(from, *edge)
	if comesRound && !w.testsNewObject(join, args) {
		return
	}
	defer w.undo(len(w.log))
	for i, param := range join.Params {
		w.set(param, w.of(args[i]))
	}
	for i := range join.Stmts {
		w.run(&join.Stmts[i])
	}
	test := &join.Exit
	t, possible := w.f.TypeOf(test.Args[0]), w.of(test.Args[0])
	branch := test.Target
	if possible.isOne() {
		branch = test.Branch(keyOf(t, possible.Low))
	} else if slices.ContainsFunc(test.Cases, func(c ir.Case) bool { return possible.has(valueOf(t, c.Key)) }) {
		return
	}
	// A way back to a block that dominates it makes an inner loop; any other way in would give a loop two heads.
	if r := (route{*edge, branch}); comesRound && branch != 0 && w.dominators.Dominates(branch, from) || !comesRound && !w.entersLoop(r) {
		w.shortcuts = append(w.shortcuts, shortcut{edge, r})
	}
}

// testsNewObject reports whether a block switches on an argument that is newly built. Past the Switch,
// local-flatten can pass its fields in its place.
func (w *walker) testsNewObject(join *ir.Block, args []ir.Var) bool {
	i := slices.Index(join.Params, join.Exit.Args[0])
	if i < 0 || w.f.Vars[args[i]].IsConst { // a constant may be newer than defs
		return false
	}
	built := w.defs[args[i]]
	return built != nil && built.Op == prim.New && len(built.Args) > 0
}

// entersLoop reports whether a route may lead through the head of a loop into its body.
func (w *walker) entersLoop(r route) bool {
	if preds := w.graph.Preds(r.join); !w.graph.Retreats(preds[len(preds)-1], r.join) {
		return false
	}
	if w.loops == nil {
		w.loops = w.graph.Loops(w.dominators)
	}
	return !w.loops.IsHeader(r.join) || w.loops.Contains(r.join, r.branch)
}

// thread makes one copy of a join for each branch that its shortcuts take.
func thread(f *ir.Func, shortcuts []shortcut) {
	if len(shortcuts) == 0 {
		return
	}
	copies, isCopied := map[route]ir.BlockID{}, make([]bool, len(f.Blocks))
	var redefined []ir.Var
	var added []ir.Block // apart, since the edges point into Blocks
	for _, s := range shortcuts {
		join := f.Blocks[s.join]
		if copies[s.route] == 0 {
			stmts := slices.Clone(join.Stmts)
			for i := range stmts {
				stmts[i].Args = slices.Clone(stmts[i].Args)
			}
			copies[s.route] = ir.BlockID(len(f.Blocks) + len(added))
			added = append(added, ir.Block{Params: slices.Clone(join.Params), Stmts: stmts, Exit: ir.Jump(s.branch)})
		}
		*s.edge = copies[s.route]
		if !isCopied[s.join] {
			isCopied[s.join], redefined = true, append(redefined, join.Params...)
			for _, stmt := range join.Stmts {
				if stmt.Result != 0 {
					redefined = append(redefined, stmt.Result)
				}
			}
		}
	}
	f.Blocks = append(f.Blocks, added...)
	repair.Variables(f, redefined)
}
