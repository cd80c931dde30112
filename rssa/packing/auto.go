package packing

import (
	"fmt"
	"slices"
	"strings"

	"basalt/internal/graph"
	"basalt/internal/prim"
	"basalt/rssa/ir"
	"basalt/rssa/report"
	ssa "basalt/ssa/ir"
)

// The collector already puts an object next to what it points to. A group beats that only where code walks a
// linked structure and passes over some of what hangs from it, which then just spreads the nodes out.

// chooser finds such structures. A structure is a cycle of types that point to each other.
type chooser struct {
	p          *ir.Program
	structures [][]int // the types of each
	structure  []int   // by type; -1 if it is on no cycle
	// By structure.
	walkers [][]string            // the functions that search it and pass something over
	opened  []map[ssa.TypeID]bool // what they look into
}

// Choose gives the text of a packing file for a program whose other placements are settled. It names only sites
// whose objects are all in the heap, so that applying it before escape analysis or after gives the same program.
func Choose(p *ir.Program, survey *report.Survey) string {
	c := newChooser(p)
	for _, component := range p.CallGraph().Components {
		c.findWalks(component)
	}
	groupOf := c.assignTypes()
	members := make([][]string, len(c.structures))
	sites := report.Sites(survey, p)
	for len(sites) > 0 {
		var builds []report.Build
		id := sites[0].ID // the optimizer's own boxes may share one
		for ; len(sites) > 0 && sites[0].ID == id; sites = sites[1:] {
			builds = append(builds, sites[0].Builds...)
		}
		if group, ok := c.commonGroup(builds, groupOf); ok && isWritable(id) {
			members[group] = append(members[group], id)
		}
	}
	var text strings.Builder
	text.WriteString("# Chosen by -packing auto.\n")
	count := 0
	for group, ids := range members {
		if ids != nil {
			slices.Sort(c.walkers[group])
			fmt.Fprintf(&text, "\n# %q, which is walked by %q\nregion_%d: %s\n", p.Types[c.structures[group][0]].Name,
				strings.Join(slices.Compact(c.walkers[group]), ", "), count, strings.Join(ids, ", "))
			count++
		}
	}
	return text.String()
}

// isWritable reports whether an id reads back as itself.
func isWritable(id string) bool { return member.FindString(id) == id && !comment.MatchString("x "+id) }

func newChooser(p *ir.Program) *chooser {
	c := &chooser{p: p, structure: slices.Repeat([]int{-1}, len(p.Types))}
	pointsTo := graph.New(len(p.Types))
	for t := range p.Types {
		for _, target := range c.targets(ssa.TypeID(t)) {
			pointsTo.AddEdge(t, int(target))
		}
	}
	for _, component := range pointsTo.Components() {
		if pointsTo.IsCycle(component) {
			for _, t := range component {
				c.structure[t] = len(c.structures)
			}
			c.structures, c.opened = append(c.structures, component), append(c.opened, map[ssa.TypeID]bool{})
		}
	}
	c.walkers = make([][]string, len(c.structures))
	return c
}

// targets lists the types of the objects that an object of this type points to.
func (c *chooser) targets(t ssa.TypeID) (targets []ssa.TypeID) {
	for _, variant := range c.p.Layouts[t].Variants {
		for _, field := range variant.Pointers {
			targets = append(targets, c.p.Layouts[field].Shape)
		}
	}
	return targets
}

// walk is what a loop or a recursion does with objects.
type walk struct {
	follows   []int // the structures whose links it reads
	opened    map[ssa.TypeID]bool
	allocates bool
}

// findWalks looks at a component of the call graph, if that is a recursion, and at each of its loops.
func (c *chooser) findWalks(component []ssa.FuncID) {
	var recursion walk
	component = slices.Sorted(slices.Values(component))
	for _, id := range component {
		f := c.p.Funcs[id]
		g := f.CFG()
		loops, walks := g.Loops(g.Dominators()), make([]walk, len(f.Blocks))
		for _, b := range g.Order {
			if c.p.Summaries[id].Recursive {
				c.addBlock(&recursion, f, &f.Blocks[b], component)
			}
			for header := loops.Innermost[b]; header != 0; header = loops.Outer[header] {
				c.addBlock(&walks[header], f, &f.Blocks[b], nil)
			}
		}
		for _, header := range loops.Headers {
			// A loop walks only what it carries round.
			walks[header].follows = slices.DeleteFunc(walks[header].follows, func(structure int) bool {
				return !slices.ContainsFunc(f.Blocks[header].Params, func(v ssa.Var) bool { return c.structure[c.shapeOf(f, v)] == structure })
			})
			c.judge(&walks[header], f.Name)
		}
	}
	c.judge(&recursion, c.p.Funcs[component[0]].Name)
}

func (c *chooser) shapeOf(f *ssa.Func, v ssa.Var) ssa.TypeID { return c.p.Layouts[f.TypeOf(v)].Shape }

// addBlock takes a callee to look into its arguments, unless it is part of the same walk.
func (c *chooser) addBlock(w *walk, f *ssa.Func, block *ssa.Block, within []ssa.FuncID) {
	if w.opened == nil {
		w.opened = map[ssa.TypeID]bool{}
	}
	open := func(vars ...ssa.Var) {
		for _, v := range vars {
			if c.p.Traced(f, v) {
				w.opened[c.shapeOf(f, v)] = true
			}
		}
	}
	for i := range block.Stmts {
		s := &block.Stmts[i]
		w.allocates = w.allocates || s.Op == prim.ArrayNew || s.Mode != ssa.OnStack && c.p.Allocates(f, s) > 0
		switch s.Op {
		case prim.Get, prim.ArrayGet, prim.VectorGet:
			open(s.Args[0])
			from := c.structure[c.shapeOf(f, s.Args[0])]
			if from >= 0 && from == c.structure[c.shapeOf(f, s.Result)] && !slices.Contains(w.follows, from) {
				w.follows = append(w.follows, from)
			}
		case prim.Set, prim.ArraySet, prim.Length, prim.BytesGet, prim.IntInfLimbs:
			open(s.Args[0])
		case prim.CCall:
			open(s.Args...)
		}
	}
	if exit := &block.Exit; exit.IsCall() {
		if _, inside := slices.BinarySearch(within, exit.Callee); !inside {
			open(exit.Args...)
			w.allocates = w.allocates || c.p.Summaries[exit.Callee].UsesHeap
		}
	}
}

// judge records a walk that builds nothing, and so is bound by its reads, if it passes something over.
func (c *chooser) judge(w *walk, name string) {
	for _, structure := range w.follows {
		passesOver := slices.ContainsFunc(c.structures[structure], func(t int) bool {
			return w.opened[ssa.TypeID(t)] && slices.ContainsFunc(c.targets(ssa.TypeID(t)), func(target ssa.TypeID) bool { return !w.opened[target] })
		})
		if passesOver && !w.allocates {
			c.walkers[structure] = append(c.walkers[structure], name)
			for t := range w.opened {
				c.opened[structure][t] = true
			}
		}
	}
}

// assignTypes gives each walked structure the types that its walks reach from it, such as its keys. It leaves
// out a structure of which they pass over nothing between them.
func (c *chooser) assignTypes() map[ssa.TypeID]int {
	groupOf := map[ssa.TypeID]int{}
	for structure, types := range slices.Backward(c.structures) {
		var hot []ssa.TypeID
		seen, passesOver := map[ssa.TypeID]bool{}, false
		reach := func(t ssa.TypeID) {
			if !seen[t] && c.opened[structure][t] {
				hot = append(hot, t)
			}
			seen[t], passesOver = true, passesOver || !c.opened[structure][t]
		}
		for _, t := range types {
			reach(ssa.TypeID(t))
		}
		for i := 0; i < len(hot); i++ {
			for _, target := range c.targets(hot[i]) {
				reach(target)
			}
		}
		for _, t := range hot {
			if _, taken := groupOf[t]; passesOver && !taken {
				groupOf[t] = structure
			}
		}
	}
	return groupOf
}

// commonGroup gives the group of a site's objects, if they agree on one and are all plain heap objects.
func (c *chooser) commonGroup(builds []report.Build, groupOf map[ssa.TypeID]int) (group int, ok bool) {
	for _, build := range builds {
		own, wanted := groupOf[c.shapeOf(c.p.Funcs[build.Func], build.Stmt.Result)]
		if build.Stmt.Mode != ssa.Plain || wanted && ok && own != group {
			return 0, false
		}
		if wanted {
			group, ok = own, true
		}
	}
	return group, ok
}
