package inlinerefs

import (
	"slices"

	"basalt/internal/prim"
	"basalt/ssa/flow"
	"basalt/ssa/ir"
)

// home is the field of an owner into which the cells of a type go.
type home struct {
	owner   ir.TypeID
	variant int32
	field   flow.Place
}

func (h home) exists() bool { return h.owner != 0 }

// census counts, over the whole program, how cells and their would-be owners are made and used.
type census struct {
	p       *ir.Program
	g       *flow.Graph
	reentry ir.Reentry
	isCell  []bool  // by type, whether it is a cell that a field holds
	made    []int32 // by flow.Graph.Variant, its News and statics
	claims  []int32 // by field, the News that put a cell there before any other use of it
	strayed []bool  // by type, whether a cell is held where its owner might otherwise be dead
}

// findHomes gives the home, if any, of each type. If mayOwn is not nil, it says which types may be owners.
func findHomes(p *ir.Program, g *flow.Graph, mayOwn []bool) []home {
	pins, travels := flow.Pins(p), flow.TravellingTypes(p)
	c := &census{
		p: p, g: g, reentry: p.Reentry(), isCell: make([]bool, len(p.Types)), strayed: make([]bool, len(p.Types)),
		made: make([]int32, g.Variants()), claims: make([]int32, g.Len()),
	}
	for t := range p.Types {
		c.isCell[t] = flow.IsCell(&p.Types[t]) && pins[t]&^flow.Compared == 0 && travels[t] > 0
		c.strayed[t] = travels[t] > 1
	}
	for _, global := range p.Globals {
		c.strayed[global.Type] = true
	}
	for _, static := range p.Statics[1:] {
		c.made[g.Variant(static.Type, static.Variant)]++
	}
	for _, f := range p.Funcs {
		c.function(f)
	}

	homes, isOwner := make([]home, len(p.Types)), make([]bool, len(p.Types))
	for t := range p.Types {
		owner := ir.TypeID(t)
		if p.Types[t].Kind != ir.DataKind || pins[t]&^flow.Compared != 0 || mayOwn != nil && !mayOwn[t] || homes[t].exists() {
			continue
		}
		for v, variant := range p.Types[t].Variants {
			unbounded := 0
			for _, field := range variant.Fields {
				unbounded += c.unbounded(field)
			}
			for i, field := range variant.Fields {
				at, cell := g.Field(owner, int32(v), i), field.Type
				claims := c.claims[at]
				switch {
				case claims == 0 || field.Mutable || cell == owner || isOwner[cell]:
				case claims != c.made[g.Variant(owner, int32(v))] || claims != c.made[g.Variant(cell, 0)]:
				case !c.strayed[cell] || unbounded == c.unbounded(field):
					homes[cell], isOwner[t] = home{owner, int32(v), at}, true
				}
			}
		}
	}
	return homes
}

// unbounded gives 1 if a field can keep any amount of memory alive, and otherwise 0.
func (c *census) unbounded(field ir.Field) int {
	t := &c.p.Types[field.Type]
	if field.Type.IsScalar() || t.Kind == ir.DataKind && flow.HoldsOnlyScalars(t) {
		return 0
	}
	return 1
}

func (c *census) function(f *ir.Func) {
	var life *lifetimes
	if slices.ContainsFunc(f.Vars, func(v ir.VarInfo) bool { return c.isCell[v.Type] }) {
		life = newLifetimes(c.p, f, c.reentry.Reruns(f))
	}
	for b := range f.Blocks {
		for i := range f.Blocks[b].Stmts {
			s := &f.Blocks[b].Stmts[i]
			t := f.TypeOf(s.Result)
			if s.Op == prim.New {
				c.made[c.g.Variant(t, s.Variant)]++
			}
			switch {
			case !c.isCell[t]:
			case s.Op == prim.New:
				c.claim(f, life, s.Result)
			case s.Op == prim.Get && !c.strayed[t]:
				c.strayed[t] = life.outlasts(s.Result, s.Args[0])
			}
		}
	}
}

// claim counts a new cell for the field that it goes into before any other use, if it does.
func (c *census) claim(f *ir.Func, life *lifetimes, cell ir.Var) {
	s := life.firstUse(cell)
	if s == nil || s.Op != prim.New {
		return
	}
	i, t := slices.Index(s.Args, cell), f.TypeOf(cell)
	if !slices.Contains(s.Args[i+1:], cell) {
		c.claims[c.g.Field(f.TypeOf(s.Result), s.Variant, i)]++
		c.strayed[t] = c.strayed[t] || life.useCount(cell) > 1 && life.outlasts(cell, s.Result)
	}
}
