package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"basalt/internal/source"
	"basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// Site is a place in the source that may allocate.
type Site struct {
	ID       string // as in Allocation
	Function string
	Span     source.Span
	Builds   []Build // none if its values are flat, constant or dead
}

// Build is a statement that builds an object for a Site.
type Build struct {
	Func ssa.FuncID
	Stmt *ssa.Stmt

	library   string
	inlinedAt []site
}

// Sites lists a program's sites by function and position. Placements do not change them.
func Sites(survey *Survey, p *ir.Program) []Site {
	found := findBuilds(p)
	places := slices.AppendSeq(slices.Collect(maps.Keys(found)), maps.Keys(survey.types))
	slices.SortFunc(places, compareSites)
	var sites []Site
	ranks := map[string]int{}
	for _, at := range slices.Compact(places) {
		// A place that only the optimizer allocates at takes no rank, so that the others keep theirs.
		suffix := "+"
		if _, surveyed := survey.types[at]; surveyed {
			ranks[at.function], suffix = ranks[at.function]+1, ""
		}
		id := fmt.Sprintf("%s#%d%s", at.function, ranks[at.function], suffix)
		sites = append(sites, Site{ID: id, Function: at.function, Span: at.span, Builds: found[at]})
	}
	return sites
}

// FunctionNames lists the functions of the source, whether or not anything is left of them.
func FunctionNames(p *ir.Program) []string {
	names := map[string]bool{}
	for _, place := range p.Origins.All() {
		names[cmp.Or(place.Function, topLevel)] = true
	}
	return slices.Sorted(maps.Keys(names))
}

func compareSites(a, b site) int {
	file := func(s site) string {
		if s.span.File == nil {
			return ""
		}
		return s.span.File.Name
	}
	return cmp.Or(cmp.Compare(a.function, b.function), cmp.Compare(file(a), file(b)),
		cmp.Compare(a.span.Start, b.span.Start), cmp.Compare(b.span.End, a.span.End))
}

// findBuilds lists the objects that the final program builds, under the places that answer for them.
func findBuilds(p *ir.Program) map[site][]Build {
	found := map[site][]Build{}
	soleCalls := findSoleCalls(p.Program)
	for id, f := range p.Funcs {
		for b := range f.Blocks {
			for i := range f.Blocks[b].Stmts {
				s := &f.Blocks[b].Stmts[i]
				if !builds(s) || p.Layouts[f.TypeOf(s.Result)].Variants[s.Variant].Form != ir.Boxed {
					continue
				}
				chain := chainOf(p.Origins, cmp.Or(s.Origin, f.Origin))
				inlined := len(chain)
				for at := id; !slices.ContainsFunc(chain, site.isUsers) && soleCalls[at].origin != 0 && len(chain) < longestChain; at = soleCalls[at].caller {
					chain = append(chain, chainOf(p.Origins, soleCalls[at].origin)...)
				}
				build, owner := Build{Func: ssa.FuncID(id), Stmt: s}, ownerOf(chain[:inlined])
				if i := slices.IndexFunc(chain, site.isUsers); i > 0 {
					owner, build.library = i, chain[i-1].function
				}
				build.inlinedAt = chain[owner+1:]
				found[chain[owner]] = append(found[chain[owner]], build)
			}
		}
	}
	return found
}
