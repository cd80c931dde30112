package packing

import (
	"cmp"
	"slices"
	"strings"

	"basalt/internal/diag"
	"basalt/internal/source"
	"basalt/internal/spelling"
	"basalt/rssa"
	"basalt/rssa/escape"
	"basalt/rssa/ir"
	"basalt/rssa/report"
	ssa "basalt/ssa/ir"
)

// Apply sets the modes of the allocations that the rules name, and the program's Groups. It runs before escape
// analysis, which then leaves those allocations alone. After an error the program is of no use.
func Apply(p *ir.Program, survey *report.Survey, rules []Rule) []diag.Diagnostic {
	sites := report.Sites(survey, p)
	chosen, problems := resolve(rules, sites, report.FunctionNames(p))
	if diag.HasErrors(problems) {
		return problems
	}
	groups := map[string]int32{inOld: ir.Pretenured}
	wanted := map[*ssa.Stmt]bool{}
	for i, rule := range chosen {
		for _, build := range sites[i].Builds {
			switch s := build.Stmt; rule.Place {
			case "":
			case onStack:
				wanted[s] = true
			case inHeap:
				s.Mode = ssa.InHeap
			default:
				if p.Groups == nil {
					p.Groups = []string{inOld}
				}
				if _, known := groups[rule.Place]; !known {
					groups[rule.Place], p.Groups = int32(len(p.Groups)), append(p.Groups, rule.Place)
				}
				s.Mode, s.Index = ssa.InGroup, groups[rule.Place]
			}
		}
	}
	if len(wanted) > 0 {
		problems = append(problems, explainRefusals(p, rssa.ForceOnStack(p, wanted), sites, chosen)...)
	}
	return problems
}

// namesOf lists what a rule may call a site, most exact first: its id, its function, and whatever encloses that.
func namesOf(site *report.Site) []string {
	return append([]string{site.ID}, enclosing(site.Function)...)
}

func enclosing(function string) []string {
	names := []string{function}
	for i := len(function) - 1; i > 0; i-- {
		if function[i] == '.' {
			names = append(names, function[:i])
		}
	}
	return names
}

// resolve gives, by site, the most exact rule that names it, or the zero Rule.
func resolve(rules []Rule, sites []report.Site, functions []string) (chosen []Rule, problems []diag.Diagnostic) {
	byMember := map[string]Rule{}
	for _, rule := range rules {
		byMember[rule.Member] = rule
	}
	builds := map[string]bool{} // has every name that a rule may use
	for _, function := range functions {
		for _, name := range enclosing(function) {
			builds[name] = false
		}
	}
	chosen = make([]Rule, len(sites))
	for i := range sites {
		for _, name := range slices.Backward(namesOf(&sites[i])) {
			builds[name] = builds[name] || len(sites[i].Builds) > 0
			if rule, ok := byMember[name]; ok {
				chosen[i] = rule
			}
		}
	}
	for _, rule := range rules {
		switch built, known := builds[rule.Member]; {
		case !known:
			problems = append(problems, stale(rule, sites, functions))
		case !built && rule.Place != onStack:
			problems = append(problems, diag.Warningf(rule.Span, "%s builds no object, so %s has no effect on it", rule.Member, rule.Place).
				Detail("its values are in registers, inline in other objects, constant or unused"))
		}
	}
	return chosen, problems
}

// stale is the error for a rule that names nothing.
func stale(rule Rule, sites []report.Site, functions []string) diag.Diagnostic {
	const listing = "-keep allocs lists the ids and functions"
	function, rank, isID := splitID(rule.Member)
	problem := diag.Errorf(rule.Span, "there is no function %s", function)
	if isID {
		problem = diag.Errorf(rule.Span, "there is no allocation %s", rule.Member)
	}
	var building []string // a better guess than the many that allocate nothing
	for _, site := range sites {
		if len(site.Builds) > 0 || site.Function == function {
			building = append(building, site.Function)
		}
	}
	function = cmp.Or(nearestFunction(function, slices.Compact(building)), nearestFunction(function, functions))
	if !isID && function != "" {
		return problem.Detail("the nearest is %s", function)
	}
	var nearest *report.Site
	// A site that builds nothing is no use as a suggestion, unless all are like that.
	distance := func(site *report.Site) []int {
		_, other, _ := splitID(site.ID)
		return []int{-min(len(site.Builds), 1), max(other-rank, rank-other)}
	}
	for i := range sites {
		if site := &sites[i]; site.Function == function && (nearest == nil || slices.Compare(distance(site), distance(nearest)) < 0) {
			nearest = site
		}
	}
	if nearest == nil {
		return problem.Detail(listing)
	}
	return problem.With(nearest.Span, "the nearest is %s", nearest.ID)
}

// nearestFunction gives the function of that name, or of that name under a qualifier, or else one spelt like it.
func nearestFunction(name string, functions []string) string {
	if slices.Contains(functions, name) {
		return name
	}
	if i := slices.IndexFunc(functions, func(f string) bool { return strings.HasSuffix(f, "."+name) }); i >= 0 {
		return functions[i]
	}
	return spelling.Nearest(name, functions)
}

func explainRefusals(p *ir.Program, a *escape.Analysis, sites []report.Site, chosen []Rule) (problems []diag.Diagnostic) {
	tracer := a.Tracer()
	for i, site := range sites {
		refused := slices.IndexFunc(site.Builds, func(b report.Build) bool { return b.Stmt.Mode != ssa.OnStack })
		if chosen[i].Place != onStack || refused < 0 {
			continue
		}
		build := site.Builds[refused]
		problem := diag.Errorf(chosen[i].Span, "%s cannot be on the stack: %s", site.ID, a.Obstacle(build.Func, build.Stmt)).
			With(site.Span, "it is built here")
		for _, step := range tracer.Path(build.Func, build.Stmt) {
			var at source.Span
			if step.Origin != 0 {
				at = p.Origins.Get(step.Origin).Span
			}
			problem = problem.With(at, "then %s", step.What)
		}
		problems = append(problems, problem)
	}
	return problems
}
