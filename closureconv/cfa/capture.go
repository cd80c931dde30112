package cfa

import (
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/graph"
)

// placeVariables decides how each variable gets to the code that uses it. A local one is captured by every
// lambda between its binding and a use. A known function is captured, as its environment, only once it has one.
//
// A top-level variable is global, so most top-level functions need no environment. But a global is a root,
// and if it can reach a cycle of types through something mutable, as the head of a memoised stream does, it
// may keep alive a structure that grows without end. Such a variable is captured like a local one,
// and so is one that a continuation may bind again.
func (a *Analysis) placeVariables() {
	for i := range a.variables {
		if v := &a.variables[i]; v.users != nil && v.Func == nil && (!v.topLevel || v.reruns) {
			a.capture(v, func(*Group) {})
		}
	}
	a.captureGrowing()
	for i := range a.variables {
		if v := &a.variables[i]; v.users != nil && v.Func == nil && !v.captured {
			v.Global = true
		}
	}
	for _, group := range a.Groups {
		slices.Sort(group.Captured)
	}
}

// capture adds a variable to the environments that need it, and then any environment that this brings
// into being to those that need that. It takes time linear in the uses and the additions.
func (a *Analysis) capture(first *Variable, added func(*Group)) {
	for work := []*Variable{first}; len(work) > 0; {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		v.captured = true
		for _, g := range v.users {
			for ; g != v.Owner.Group && g.Var != v.ID; g = g.parent {
				if g.parent == nil { // a later piece
					if v.reruns && g != a.Main.Group {
						passOn(v, g)
					} else {
						v.Global = true
					}
					break
				}
				if len(g.Captured) == 0 {
					work = append(work, a.Var(g.Var))
				} else if g.Captured[len(g.Captured)-1] == v.ID {
					break
				}
				g.Captured = append(g.Captured, v.ID)
				added(g)
			}
		}
	}
}

// captureGrowing captures the top-level variables that can reach a mutable cycle. A lambda that captures
// one can then reach it too, and so can whatever holds that lambda.
func (a *Analysis) captureGrowing() {
	h := a.newHeapGraph()
	growing := make([]bool, len(h.vertices))
	var work []int
	mark := func(vertex int) {
		if !growing[vertex] {
			growing[vertex], work = true, append(work, vertex)
		}
	}
	component := make([]int, len(h.vertices))
	for i, members := range h.heldBy.Components() {
		for _, vertex := range members {
			component[vertex] = i
		}
	}
	for _, edge := range h.mutable {
		if component[edge[0]] == component[edge[1]] {
			mark(edge[0])
		}
	}
	for i := 0; i < len(work); i++ {
		for _, holder := range h.heldBy.Successors(work[i]) {
			mark(holder)
		}
		if v := h.vertices[work[i]].variable; v != nil && v.topLevel && v.Func == nil && !v.captured {
			a.capture(v, func(g *Group) {
				if vertex := h.ofVariable[g.Var]; vertex != 0 {
					mark(int(vertex))
				}
			})
		}
	}
}

// heapGraph says what may point to what, as far as the top-level variables reach.
type heapGraph struct {
	*Analysis
	heldBy              *graph.Graph
	mutable             [][2]int // holder and held
	vertices            []vertex // 0 is unused
	ofVariable, ofValue []int32
}

// vertex is a variable, which stands for the environment if it is a function, or else a class.
type vertex struct {
	variable *Variable
	value    Value
}

func (a *Analysis) newHeapGraph() *heapGraph {
	h := &heapGraph{
		Analysis: a, heldBy: graph.New(1), vertices: make([]vertex, 1),
		ofVariable: make([]int32, len(a.variables)), ofValue: make([]int32, len(a.nodes)),
	}
	for i := range a.variables {
		if v := &a.variables[i]; v.users != nil && v.topLevel && v.Func == nil {
			h.variable(v.ID)
		}
	}
	for i := 1; i < len(h.vertices); i++ { // the list grows
		if v := h.vertices[i].variable; v != nil {
			h.followVariable(i, v)
		} else {
			h.followValue(i, h.vertices[i].value)
		}
	}
	return h
}

func (h *heapGraph) vertex(place *int32, v vertex) int {
	if *place == 0 {
		*place, h.vertices = int32(h.heldBy.AddVertex()), append(h.vertices, v)
	}
	return int(*place)
}

func (h *heapGraph) variable(id xml.VarID) int {
	v := h.Var(id)
	if v.Func != nil {
		v = h.Var(v.Func.Group.Var)
	}
	return h.vertex(&h.ofVariable[v.ID], vertex{variable: v})
}

func (h *heapGraph) holdsVariables(holder int, held []xml.VarID) {
	for _, v := range held {
		if !h.Var(v).Constant {
			h.heldBy.AddEdge(h.variable(v), holder)
		}
	}
}

func (h *heapGraph) holdsValue(holder int, v Value, mutable bool) {
	t := h.TypeOf(v)
	if len(h.shapes[t].parts) == 0 {
		return
	}
	held := h.vertex(&h.ofValue[v], vertex{value: v})
	h.heldBy.AddEdge(held, holder)
	if mutable {
		h.mutable = append(h.mutable, [2]int{holder, held})
	}
}

// followVariable goes by what a variable is built from where it can, and not by its type: one
// exception is not to be blamed for what another carries.
func (h *heapGraph) followVariable(from int, v *Variable) {
	if v.Func != nil {
		h.holdsVariables(from, v.Func.Group.Captured)
		return
	}
	if v.topLevel {
		if fields, ok := h.immutableFields(v.Def); ok {
			h.holdsVariables(from, fields)
			return
		}
	}
	h.holdsValue(from, h.ValueOf(v.ID), false)
}

func (h *heapGraph) followValue(from int, v Value) {
	t := h.TypeOf(v)
	switch kind := h.Program.TyconOf(t).Kind; {
	case h.Program.Types.Get(t).Kind == xml.ArrowType:
		if set := h.nodes[v].set; set != nil {
			for _, f := range set.Funcs {
				h.heldBy.AddEdge(h.variable(f.Var), from)
			}
		}
	case kind != xml.Weak:
		for i, part := range h.shapes[t].parts {
			h.holdsValue(from, h.Part(v, i), part.mutable)
		}
	}
}
