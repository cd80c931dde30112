package splitfuncs

import (
	"slices"

	"basalt/ssa/ir"
)

// bundle is a tuple of values that one part makes and another uses. The parts between pass only the tuple,
// which keeps the work linear when thousands of values are live. As a part has one entry, each of the values
// is live exactly where the tuple is, from the making of the last to that entry: so this is safe for space.
type bundle struct {
	tuple  ir.Var
	values []ir.Var
	madeIn ir.BlockID
}

// route decides how values get to the parts that use them, and reports whether that is cheap enough.
func (plan *plan) route(p *ir.Program, looseValues int) bool {
	definedIn, imports := plan.crossings()
	home := func(v ir.Var) partID { return plan.partOf[definedIn[v]] }
	exports, exported := make([]int, len(plan.parts)), make([]bool, len(plan.f.Vars))
	for _, v := range slices.Concat(imports...) {
		if !exported[v] {
			exported[v] = true
			exports[home(v)]++
		}
	}

	users := make([][]partID, len(plan.f.Vars))
	for id, values := range imports {
		slices.SortStableFunc(values, func(x, y ir.Var) int { return int(home(x) - home(y)) })
		for len(values) > 0 {
			from, n := home(values[0]), 1
			for n < len(values) && home(values[n]) == from {
				n++
			}
			if n >= p.Limits.SplitBundle && exports[from] > looseValues {
				b := plan.newBundle(p, values[:n:n], definedIn)
				plan.parts[id].bundles = append(plan.parts[id].bundles, b)
				definedIn, users = append(definedIn, b.madeIn), append(users, []partID{partID(id)})
			} else {
				for _, v := range values[:n] {
					users[v] = append(users[v], partID(id))
				}
			}
			values = values[n:]
		}
	}
	return plan.markLive(p, users, home)
}

// crossings gives the block that defines each variable, and for each part what it uses from the others.
func (plan *plan) crossings() (definedIn []ir.BlockID, imports [][]ir.Var) {
	f := plan.f
	definedIn, imports = make([]ir.BlockID, len(f.Vars)), make([][]ir.Var, len(plan.parts))
	knownIn := make([]partID, len(f.Vars)) // the last part that defined or used it
	for i, part := range plan.parts {
		id := partID(i)
		use := func(vars []ir.Var) {
			for _, v := range vars {
				if knownIn[v] != id && !f.Vars[v].IsConst {
					knownIn[v], imports[id] = id, append(imports[id], v)
				}
			}
		}
		for _, b := range part.blocks {
			block := &f.Blocks[b]
			for _, v := range block.Params {
				definedIn[v], knownIn[v] = b, id
			}
			for _, s := range block.Stmts {
				use(s.Args)
				definedIn[s.Result], knownIn[s.Result] = b, id
			}
			use(block.Exit.Args)
		}
	}
	return definedIn, imports
}

func (plan *plan) newBundle(p *ir.Program, values []ir.Var, definedIn []ir.BlockID) bundle {
	b, fields := bundle{values: values}, make([]ir.Field, len(values))
	for i, v := range values {
		// Each definition dominates the part that uses them, so the last in order is below the others.
		if fields[i].Type = plan.f.TypeOf(v); plan.g.Rank[definedIn[v]] > plan.g.Rank[b.madeIn] {
			b.madeIn = definedIn[v]
		}
	}
	p.Types = append(p.Types, ir.Type{Kind: ir.DataKind, Name: "bundle", Variants: []ir.Variant{{Fields: fields}}})
	b.tuple = plan.f.NewVar(ir.TypeID(len(p.Types)-1), "")
	return b
}

// markLive walks back from the parts that use each variable to its home. It gives up if they would take too many arguments.
func (plan *plan) markLive(p *ir.Program, users [][]partID, home func(ir.Var) partID) bool {
	sources := make([][]partID, len(plan.parts))
	for id, part := range plan.parts {
		for _, from := range plan.g.Preds(part.blocks[0]) {
			sources[id] = append(sources[id], plan.partOf[from])
		}
	}
	budget := p.Limits.SplitArguments * plan.f.Size()
	for i, work := range users {
		for v := ir.Var(i); len(work) > 0; {
			id := work[len(work)-1]
			part := &plan.parts[id]
			if work = work[:len(work)-1]; id == home(v) || len(part.live) > 0 && part.live[len(part.live)-1] == v {
				continue
			}
			part.live, work = append(part.live, v), append(work, sources[id]...)
			if budget -= len(sources[id]); budget < 0 {
				return false
			}
		}
	}
	return true
}
