package report

import (
	"cmp"
	"slices"

	"basalt/internal/origin"
	"basalt/internal/prim"
	"basalt/internal/source"
	ssa "basalt/ssa/ir"
)

const (
	topLevel = "toplevel"
	// longestChain ends the search for the user's call behind an allocation of the library.
	longestChain = 64
)

// site is a place in the source.
type site struct {
	function string
	span     source.Span
}

func (s site) isUsers() bool {
	return s.span.File != nil && !source.IsLibrary(s.span.File.Name)
}

// chainOf gives an origin's place, then those of the calls that it was inlined through.
func chainOf(origins *origin.Table, id origin.ID) (chain []site) {
	for {
		from := origins.Get(id)
		chain = append(chain, site{function: cmp.Or(from.Function, topLevel), span: from.Span})
		if id = from.Caller; id == 0 {
			return chain
		}
	}
}

// ownerOf gives the link of a chain that answers for it: the first in the user's code, or else
// the library function that it ended up in.
func ownerOf(chain []site) int {
	if i := slices.IndexFunc(chain, site.isUsers); i >= 0 {
		return i
	}
	return len(chain) - 1
}

// soleCall is the one call of a function from outside itself. Its origin is zero if there are several.
type soleCall struct {
	caller int
	origin origin.ID
}

func findSoleCalls(p *ssa.Program) []soleCall {
	calls, counts := make([]soleCall, len(p.Funcs)), make([]int, len(p.Funcs))
	for id, f := range p.Funcs {
		f.EachCall(func(_ ssa.BlockID, call *ssa.Exit) {
			if int(call.Callee) == id {
				return
			}
			if counts[call.Callee]++; counts[call.Callee] == 1 {
				calls[call.Callee] = soleCall{caller: id, origin: call.Origin}
			} else {
				calls[call.Callee] = soleCall{}
			}
		})
	}
	return calls
}

func builds(s *ssa.Stmt) bool {
	return s.Op == prim.ArrayNew || (s.Op == prim.New || s.Op == prim.WeakNew) && len(s.Args) > 0
}

// Survey is what the source does, noted before it is optimized.
type Survey struct {
	calls map[string]map[string]bool
	// types holds every place that may allocate, with the types that the user's own code builds there.
	types map[site][]string
}

// NewSurvey notes the calls and allocations of a program.
func NewSurvey(p *ssa.Program) *Survey {
	survey := &Survey{calls: map[string]map[string]bool{}, types: map[site][]string{}}
	for _, f := range p.Funcs {
		note := func(from origin.ID, types ...string) {
			chain := chainOf(p.Origins, cmp.Or(from, f.Origin))
			if !chain[0].isUsers() {
				types = nil
			}
			at := chain[ownerOf(chain)]
			survey.types[at] = append(survey.types[at], types...)
		}
		f.EachCall(func(_ ssa.BlockID, call *ssa.Exit) {
			callee := p.Funcs[call.Callee]
			if callee.TopLevel {
				return
			}
			target := chainOf(p.Origins, callee.Origin)[0]
			survey.addCalls(append([]site{target}, chainOf(p.Origins, cmp.Or(call.Origin, f.Origin))...))
			if !target.isUsers() && slices.ContainsFunc(callee.Results, func(t ssa.TypeID) bool { return !t.IsScalar() }) {
				note(call.Origin)
			}
		})
		for b := range f.Blocks {
			for i := range f.Blocks[b].Stmts {
				s := &f.Blocks[b].Stmts[i]
				if survey.addCalls(chainOf(p.Origins, s.Origin)); builds(s) {
					note(s.Origin, p.Types[f.TypeOf(s.Result)].Name)
				}
			}
		}
	}
	return survey
}

// addCalls notes that each function of a chain calls the one before it.
func (s *Survey) addCalls(chain []site) {
	for i, caller := range chain[1:] {
		if callee := chain[i].function; callee != topLevel {
			if s.calls[caller.function] == nil {
				s.calls[caller.function] = map[string]bool{}
			}
			s.calls[caller.function][callee] = true
		}
	}
}
