package project

import (
	"slices"
	"strings"

	"basalt/elaborate/ocaml/check"
	"basalt/elaborate/ocaml/lexer"
	"basalt/internal/diag"
	"basalt/internal/graph"
	"basalt/internal/source"
)

// Check checks the user's units, and gives those that have code in the order in which they run: the order given,
// but each after those that it names. The checker says which those are, so a local module is never taken for a unit.
// On a cycle, a unit need not follow one of which it names only types.
func (p *Program) Check() (order []*check.Unit) {
	d := p.findDependencies()
	done := map[int]bool{} // false while on the path
	var path []*check.Unit
	var visit func(v int)
	visit = func(v int) {
		unit := d.units[v]
		if finished, met := done[v]; met {
			if !finished && !diag.HasErrors(p.Diagnostics) { // the checker reports a cycle of types
				p.reportCycle(path[slices.Index(path, unit):])
			}
			return
		}
		done[v], path = false, append(path, unit)
		for _, used := range d.uses.Successors(v) {
			if d.component[used] != d.component[v] || unit.Needs(d.units[used]) {
				visit(used)
			}
		}
		if p.Checker.Check(unit) != nil {
			order = append(order, unit)
		}
		done[v], path = true, path[:len(path)-1]
	}
	for _, v := range d.given {
		visit(v)
	}
	return order
}

// dependencies has a vertex for each of the user's units.
type dependencies struct {
	units     []*check.Unit
	given     []int
	uses      *graph.Graph
	component map[int]int
}

// findDependencies checks each unit when it first meets it.
func (p *Program) findDependencies() dependencies {
	d, vertices := dependencies{uses: graph.New(0), component: map[int]int{}}, map[*check.Unit]int{}
	var vertex func(unit *check.Unit) int
	vertex = func(unit *check.Unit) int {
		if _, met := vertices[unit]; !met {
			vertices[unit], d.units = d.uses.AddVertex(), append(d.units, unit)
			p.Checker.Check(unit)
			for _, module := range unit.Uses() {
				if used := p.Checker.UnitOf(module); !used.Library {
					d.uses.AddEdge(vertices[unit], vertex(used))
				}
			}
		}
		return vertices[unit]
	}
	for _, unit := range p.units {
		d.given = append(d.given, vertex(p.Checker.Unit(unit.Name, false)))
	}
	for i, members := range d.uses.Components() {
		for _, v := range members {
			d.component[v] = i
		}
	}
	return d
}

func (p *Program) reportCycle(cycle []*check.Unit) {
	var names []string
	var notes []diag.Note
	for i, unit := range cycle {
		used := cycle[(i+1)%len(cycle)].Name
		names = append(names, unit.Name)
		notes = append(notes, diag.Note{Span: p.mention(unit.Name, used), Message: unit.Name + " uses " + used})
	}
	last := notes[len(notes)-1]
	p.report(diag.Errorf(last.Span, "the unit %s depends on itself", names[0]).
		Add(notes[:len(notes)-1]...).Detail("%s uses %s", strings.Join(names, " uses "), names[0]))
}

// mention finds where a unit's code names another: the first path that starts with it, or else the first such word.
func (p *Program) mention(unit, used string) source.Span {
	span := source.Span{File: p.parsed[unit].structure.Span.File}
	tokens := lexer.Tokens(span.File)
	for i, token := range tokens {
		if token.Kind != lexer.Upper || token.Text != used || i > 0 && tokens[i-1].Kind == lexer.Dot {
			continue
		}
		if tokens[i+1].Kind == lexer.Dot {
			return token.Span
		}
		if span.End == 0 {
			span = token.Span
		}
	}
	return span
}
