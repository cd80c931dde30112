// Package report shows what the compiler decided: the call graph, and where each allocation of the
// source ended up. It imports rssa/ir, rssa/escape, ssa/ir and internal/.
package report

import (
	"cmp"
	"maps"
	"slices"

	"basalt/internal/source"
	"basalt/rssa/escape"
	"basalt/rssa/ir"
	ssa "basalt/ssa/ir"
)

// Placement is where an allocation's objects are.
type Placement string

// The placements.
const (
	Registers Placement = "registers" // no object is built at run time
	Stack     Placement = "stack"
	Region    Placement = "region"
	Heap      Placement = "heap"
	Packed    Placement = "packed" // in a packing group
	Old       Placement = "old"    // pretenured
)

// Report lists the allocations of each source function.
type Report struct {
	Functions []Function `json:"functions"`
	Groups    []Group    `json:"groups,omitempty"`
}

// Group is a packing group, with the ids of its allocations.
type Group struct {
	Name    string   `json:"name"`
	Members []string `json:"members"`
}

// Function is a function of the source, or the top level.
type Function struct {
	Name        string       `json:"name"`
	Calls       []string     `json:"calls"`
	Allocations []Allocation `json:"allocations"`
}

// Allocation is one fate of a place in the source. Its copies may have several, which share its ID.
type Allocation struct {
	// ID is the function's name and the place's rank in it, so it survives edits elsewhere and any flags.
	ID        string    `json:"id"`
	Position  string    `json:"position"`
	Type      string    `json:"type"`
	Bytes     int       `json:"bytes"`                  // of an array, without its elements
	Element   *int      `json:"elementBytes,omitempty"` // of an array
	Placement Placement `json:"placement"`
	Group     string    `json:"group,omitempty"`     // if it is Packed
	Forced    bool      `json:"forced,omitempty"`    // into the Heap, by a packing file
	Library   string    `json:"library,omitempty"`   // the library function that allocates for this place
	InlinedAt []string  `json:"inlinedAt,omitempty"` // the calls that it was inlined through, innermost first
	Escape    []string  `json:"escape,omitempty"`    // why it is in the heap
	Boxed     string    `json:"boxed,omitempty"`     // why an array's tuples are not inline

	Span source.Span `json:"-"` // what Position names
}

// New reports on a program whose placements are settled, and that has no limit checks yet.
func New(survey *Survey, p *ir.Program) *Report {
	tracer := escape.Analyse(p).Tracer()
	allocations := map[string][]Allocation{}
	for name := range survey.calls {
		allocations[name] = []Allocation{}
	}
	report := &Report{}
	members := map[string][]string{}
	for _, at := range Sites(survey, p) {
		for _, fate := range fatesOf(survey, p, tracer, &at) {
			fate.ID, fate.Position, fate.Span = at.ID, at.Span.String(), at.Span
			allocations[at.Function] = append(allocations[at.Function], fate)
			members[fate.Group] = append(members[fate.Group], at.ID)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(allocations)) {
		calls := slices.AppendSeq([]string{}, maps.Keys(survey.calls[name]))
		slices.Sort(calls)
		report.Functions = append(report.Functions, Function{Name: name, Calls: calls, Allocations: allocations[name]})
	}
	for _, name := range p.Groups {
		if members[name] != nil {
			report.Groups = append(report.Groups, Group{Name: name, Members: slices.Compact(members[name])})
		}
	}
	return report
}

// fatesOf lists what becomes of a site's copies, once each.
func fatesOf(survey *Survey, p *ir.Program, tracer *escape.Tracer, at *Site) (fates []Allocation) {
	for _, build := range at.Builds {
		fate := describe(p, p.Funcs[build.Func], build.Stmt)
		fate.Library = build.library
		for _, call := range build.inlinedAt {
			fate.InlinedAt = append(fate.InlinedAt, call.span.String())
		}
		if fate.Placement == Heap && !fate.Forced {
			fate.Escape = explain(p, tracer.Path(build.Func, build.Stmt))
		}
		fates = append(fates, fate)
	}
	for _, name := range survey.types[site{at.Function, at.Span}] {
		if !slices.ContainsFunc(fates, func(a Allocation) bool { return a.Type == name }) {
			fates = append(fates, Allocation{Type: name, Placement: Registers})
		}
	}
	slices.SortFunc(fates, compareFates)
	return slices.CompactFunc(fates, func(a, b Allocation) bool { return compareFates(a, b) == 0 })
}

func compareFates(a, b Allocation) int {
	return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Placement, b.Placement), cmp.Compare(a.Bytes, b.Bytes),
		cmp.Compare(a.size(), b.size()), cmp.Compare(a.Library, b.Library), slices.Compare(a.InlinedAt, b.InlinedAt), slices.Compare(a.Escape, b.Escape))
}

func describe(p *ir.Program, f *ssa.Func, s *ssa.Stmt) Allocation {
	t := f.TypeOf(s.Result)
	size := p.Layouts[t].Variants[s.Variant].Size
	fate := Allocation{Type: p.Types[t].Name, Bytes: size, Placement: Heap, Boxed: p.Types[t].Boxed}
	if p.Types[t].Kind == ssa.ArrayKind {
		fate.Bytes, fate.Element = ir.ElementsOffset, &size
	}
	switch s.Mode {
	case ssa.OnStack:
		fate.Placement = Stack
	case ssa.InRegion:
		fate.Placement = Region
	case ssa.InHeap:
		fate.Forced = true
	case ssa.InGroup:
		if fate.Placement = Old; !ir.IsPretenured(s) {
			fate.Placement, fate.Group = Packed, p.Groups[s.Index]
		}
	}
	return fate
}

func explain(p *ir.Program, path []escape.Step) []string {
	if len(path) == 0 {
		return []string{"it does not escape, but it is too large or mutable for the stack, and no region is around it"}
	}
	lines := make([]string, len(path))
	for i, step := range path {
		if lines[i] = step.What; step.Origin != 0 {
			lines[i] += " at " + p.Origins.Get(step.Origin).Span.String()
		}
	}
	return lines
}
