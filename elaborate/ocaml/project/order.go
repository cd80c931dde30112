package project

import (
	"slices"
	"strings"

	"basalt/elaborate/ocaml/check"
	"basalt/elaborate/ocaml/lexer"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// Check checks the user's units, and gives those that have code in the order in which they run: the order given,
// but each after those that it names. The checker says which those are, so a local module is never taken for a unit.
func (p *Program) Check() (order []*check.Unit) {
	done := map[*check.Unit]bool{} // false while on the path
	var path []*check.Unit
	var visit func(unit *check.Unit)
	visit = func(unit *check.Unit) {
		if finished, met := done[unit]; met {
			if !finished && !diag.HasErrors(p.Diagnostics) { // the checker reports a cycle of types
				p.reportCycle(path[slices.Index(path, unit):])
			}
			return
		}
		done[unit], path = false, append(path, unit)
		if code := p.Checker.Check(unit); code != nil {
			for _, module := range code.Uses {
				if used := p.Checker.UnitOf(module); !used.Library {
					visit(used)
				}
			}
			order = append(order, unit)
		}
		done[unit], path = true, path[:len(path)-1]
	}
	for _, unit := range p.units {
		visit(p.Checker.Unit(unit.Name, false))
	}
	return order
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
