// Package explorer writes the page of -keep html: each source function at every stage, linked by origin.
// It has no printer of its own, but cuts up what the languages' printers write to an origin.Listing.
// The page's script and style are in the folder page. It imports ssa/ir, rssa/report and internal/.
package explorer

import (
	"cmp"
	"slices"
	"time"

	"basalt/internal/origin"
	"basalt/rssa/report"
	ssa "basalt/ssa/ir"
)

// Page gathers a build as it goes. It keeps each stage only in compressed form.
type Page struct {
	title string
	*sourceMap
	stages []stage
	passes []pass
	packs  []string // see pack
	visits int32    // counts the walks of findShown
}

type stage struct {
	Name string `json:"name"`
	Note string `json:"note"` // what is left out of it, and why
}

type pass struct {
	Name         string  `json:"name"`
	Stage        string  `json:"stage"`
	Milliseconds float64 `json:"ms"`
	Size         string  `json:"size"`
}

// details is what the page needs to know of a function only once it is picked.
type details struct {
	Units       []unitRef    `json:"units"`
	Callers     []int        `json:"callers"`
	Callees     []int        `json:"callees"`
	Allocations []allocation `json:"allocations"`
}

type allocation struct {
	report.Allocation
	Start int32 `json:"start"`
	End   int32 `json:"end"`
}

// New starts the page of a program that has been elaborated. It shows the functions whose names are wanted.
func New(title string, origins *origin.Table, wanted func(name string) bool) *Page {
	return &Page{title: title, sourceMap: newSourceMap(origins, wanted)}
}

// AddPass notes that a pass ran, and the size of the program after it.
func (p *Page) AddPass(name, stage string, took time.Duration, size string) {
	p.passes = append(p.passes, pass{name, stage, float64(took.Microseconds()) / 1000, size})
}

// AddCalls notes who calls whom in a program that is still as it was written.
func (p *Page) AddCalls(program *ssa.Program) {
	known := map[[2]int]bool{}
	// Each function of a chain of inlined calls calls the one before it.
	note := func(callee int, at siteID) {
		for ; at != 0; callee, at = p.sites[at].function, p.sites[at].caller {
			if caller := p.sites[at].function; callee != none && !p.functions[callee].isTopLevel() && !known[[2]int{caller, callee}] {
				known[[2]int{caller, callee}] = true
				p.functions[caller].Callees = append(p.functions[caller].Callees, callee)
				p.functions[callee].Callers = append(p.functions[callee].Callers, caller)
			}
		}
	}
	for _, f := range program.Funcs {
		f.EachCall(func(_ ssa.BlockID, call *ssa.Exit) {
			note(p.ownerOf(program.Funcs[call.Callee].Origin), p.siteOf(cmp.Or(call.Origin, f.Origin)))
		})
		for b := range f.Blocks {
			for i := range f.Blocks[b].Stmts {
				note(none, p.siteOf(f.Blocks[b].Stmts[i].Origin))
			}
		}
	}
	for i := range p.functions {
		slices.Sort(p.functions[i].Callers)
		slices.Sort(p.functions[i].Callees)
	}
}

// AddAllocations gives each allocation to the function that holds it, and to those around that one.
func (p *Page) AddAllocations(allocations *report.Report) {
	for _, f := range allocations.Functions {
		for _, a := range f.Allocations {
			owner := p.find(a.Span, f.Name)
			if owner == none { // the report has a name for the top level
				owner = p.find(a.Span, "")
			}
			for ; owner != none; owner = p.functions[owner].parent {
				p.functions[owner].Allocations = append(p.functions[owner].Allocations, allocation{a, a.Span.Start, a.Span.End})
			}
		}
	}
}
