package profile

import (
	"cmp"
	"slices"
	"strings"

	"basalt/internal/origin"
	"basalt/internal/prim"
	"basalt/ssa/ir"
)

// Place is a line of a source function. The zero Place is code that the compiler made.
type Place struct {
	Function, File string
	Line           int
}

// Counted is what a counter of -profile count counts: calls from a place, or else one way out of a test there.
type Counted struct {
	At, Callee Place
	Way        string
}

func (p Place) isUsers() bool { return p.File != "" && !strings.HasPrefix(p.File, "$(SML_LIB)") }

func placeOf(from origin.Origin) Place {
	if from.Span.File == nil {
		return Place{}
	}
	line, _ := from.Span.File.Position(from.Span.Start)
	return Place{cmp.Or(from.Function, "toplevel"), from.Span.File.Name, line}
}

// InstrumentSource is Instrument for people to read. It counts only the calls of the user's functions and the
// tests in them, and the copies of a place share a counter. It gives the meaning of each counter.
func InstrumentSource(p *ir.Program) (counters []Counted) {
	numbers := map[Counted]uint64{}
	for _, s := range findSites(p) {
		counted := Counted{At: placeOf(p.Origins.Get(s.origin)), Way: s.way}
		owner := counted.At
		if s.call != nil {
			if callee := p.Funcs[s.call.Callee]; !callee.TopLevel && !onlyForwards(p, s.call.Callee) {
				counted.Callee = placeOf(p.Origins.Get(callee.Origin))
			}
			if owner = counted.Callee; onlyForwards(p, s.in) {
				counted.At = Place{}
			}
		}
		if !owner.isUsers() {
			continue
		}
		if _, known := numbers[counted]; !known {
			numbers[counted], counters = uint64(len(counters)), append(counters, counted)
		}
		s.addCount(p, numbers[counted])
	}
	return counters
}

// onlyForwards reports whether f is a stage of a curried function that only gathers the arguments, in a
// closure for the next stage or for a call of the body.
func onlyForwards(p *ir.Program, id ir.FuncID) bool {
	f := p.Funcs[id]
	block := &f.Blocks[0]
	if slices.ContainsFunc(block.Stmts, func(s ir.Stmt) bool { return s.Op != prim.Get && s.Op != prim.New }) {
		return false
	}
	switch exit := &block.Exit; {
	case exit.Kind == ir.TailCall:
		return exit.Callee != id && p.Origins.Get(p.Funcs[exit.Callee].Origin).Span == p.Origins.Get(f.Origin).Span
	case exit.Kind != ir.Return || len(block.Stmts) == 0:
		return false
	}
	last := block.Stmts[len(block.Stmts)-1]
	return last.Op == prim.New && slices.Equal(block.Exit.Args, []ir.Var{last.Result}) &&
		p.Types[f.TypeOf(last.Result)].Variants[last.Variant].Name == f.Name
}
