package driver

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"basalt/closureconv"
	"basalt/closureconv/cfa"
	"basalt/defunctorize"
	"basalt/defunctorize/xml"
	"basalt/driver/toolchain"
	"basalt/elaborate/coreml"
	"basalt/internal/cexport"
	"basalt/internal/diag"
	"basalt/internal/prim"
	"basalt/llvmgen"
	"basalt/monomorph"
	"basalt/rssa"
	rssair "basalt/rssa/ir"
	"basalt/rssa/report"
	"basalt/runtime"
	ssair "basalt/ssa/ir"
)

// stage is a form that the program takes on its way.
type stage int

const (
	coreML stage = iota
	polyXML
	simpleXML
	controlFlow
	firstOrder
	represented
	llvmIR
	assembly
	executable
	stageCount
)

// stageNames gives the names that -keep and -stop take, which are also the extensions of the files.
func stageNames() []string { return []string{"coreml", "xml", "sxml", "cfa", "ssa", "rssa", "ll", "s"} }

func (s stage) String() string { return append(stageNames(), "exe")[s] }

// compilation is one build. Each form of the program is dropped once the next exists.
type compilation struct {
	*options
	stderr   io.Writer
	style    diag.Style
	progress *progress // nil unless standard error is a terminal
	stage    stage

	interrupts *interrupts
	sources    []string // on disk; listed only once an output might be one of them

	core *coreml.Program
	xml  *xml.Program
	flow *cfa.Analysis
	ssa  *ssair.Program
	rssa *rssair.Program
	backEnd
	exploring

	exports []cexport.Symbol
	survey  *report.Survey // of the source, for -keep allocs
}

// view is how the runner looks at the program. A stage has no print or check if there is nothing to do.
type view struct {
	print func(io.Writer) error
	check func() error
	size  func() string
}

func (c *compilation) view(s stage) view {
	switch s {
	case coreML:
		return viewOf(c.core, coreml.Print, coreml.Check, func(*coreml.Program) string { return "" })
	case polyXML:
		return viewOf(c.xml, xml.Print, xml.Check, xmlSize)
	case simpleXML:
		return viewOf(c.xml, xml.Print, xml.CheckSimple, xmlSize)
	case controlFlow:
		return viewOf(c.flow, cfa.Print, nil, func(a *cfa.Analysis) string {
			return fmt.Sprintf("%d lambdas in %d sets", len(a.Funcs), len(a.Sets))
		})
	case firstOrder:
		return viewOf(c.ssa, ssair.Print, ssair.Check, ssaSize)
	case represented:
		return viewOf(c.rssa, rssair.Print, rssair.Check, func(p *rssair.Program) string { return ssaSize(p.Program) })
	case llvmIR:
		return viewOf(c, func(w io.Writer, c *compilation) error { return printBytes(w, c.readableLLVM().Text) }, nil, llvmSize)
	case assembly:
		return viewOf(c.assembly, printBytes, nil, func([]byte) string { return "" })
	}
	return view{size: func() string { return "" }}
}

func viewOf[P any](p P, print func(io.Writer, P) error, check func(P) error, size func(P) string) view {
	v := view{print: func(w io.Writer) error { return print(w, p) }, size: func() string { return size(p) }}
	if check != nil {
		v.check = func() error { return check(p) }
	}
	return v
}

func printBytes(w io.Writer, text []byte) error {
	_, err := w.Write(text)
	return err
}

func xmlSize(p *xml.Program) string { return fmt.Sprintf("%d declarations", xml.Size(p.Decs)) }

func ssaSize(p *ssair.Program) string {
	return fmt.Sprintf("%d statements in %d functions", p.Size(), len(p.Funcs))
}

func llvmSize(c *compilation) string {
	size := 0
	for _, module := range c.job.Modules {
		size += len(module.Text)
	}
	return fmt.Sprintf("%d bytes in %d chunks", size, len(c.job.Modules))
}

// These make a row's step from a pass that changes the program in place.

func onXML(run func(*xml.Program)) step {
	return func(c *compilation) error { run(c.xml); return nil }
}

func onSSA(run func(*ssair.Program)) step {
	return func(c *compilation) error { run(c.ssa); return nil }
}

func inlining(run func(p *ssair.Program, threshold int)) step {
	return func(c *compilation) error { run(c.ssa, c.inline); return nil }
}

func onRSSA(run func(*rssair.Program)) step {
	return func(c *compilation) error { run(c.rssa); return nil }
}

// These steps lead from one language to the next.

func (c *compilation) defunctorize() error {
	translated, diagnostics := defunctorize.Translate(c.core)
	if translated == nil {
		return c.report(diagnostics)
	}
	c.xml, c.core = translated, nil
	c.xml.Limits = c.limits
	return nil
}

func (c *compilation) monomorphise() error {
	if c.front.Backtraces {
		monomorph.TraceHandlers(c.xml)
	}
	simple, diagnostics := monomorph.Run(c.xml)
	if simple == nil {
		return c.report(diagnostics)
	}
	c.xml = simple
	c.xml.TracesRaises = c.front.Backtraces
	return nil
}

func (c *compilation) analyzeFlow() error {
	c.flow, c.xml = cfa.Analyze(c.xml), nil
	return nil
}

func (c *compilation) convertClosures() error {
	c.enterSSA(closureconv.Convert(c.flow))
	c.flow = nil
	return nil
}

func (c *compilation) lower() error {
	c.rssa, c.ssa = rssa.Lower(c.ssa), nil
	return nil
}

func (c *compilation) emitLLVM() error {
	for _, chunk := range llvmgen.Emit(c.rssa, llvmgen.Options{Target: c.machine, MostEffort: c.level.effort, DebugInfo: c.debugInfo, RuntimeOptions: c.runtimeOptions, Stress: c.checks.Stress}) {
		c.job.Modules = append(c.job.Modules, moduleOf(chunk))
		c.described.Functions, c.described.Origins = append(c.described.Functions, chunk.Described...), c.rssa.Origins
	}
	if groups := len(c.rssa.Groups); groups > 0 {
		c.job.GeneratedC = append(c.job.GeneratedC, runtime.GroupsSource(groups, rssair.GroupBytes)...)
	}
	if c.exports != nil {
		c.job.GeneratedC = append(c.job.GeneratedC, cexport.Source(c.exports)...)
	}
	c.job.NeedsGMP = slices.ContainsFunc(c.rssa.Foreigns, func(f prim.Foreign) bool { return strings.HasPrefix(f.Symbol, "__gmp") })
	if !c.keep[llvmIR] && !c.keep[assembly] && len(c.keepPasses) == 0 {
		c.rssa = nil
	}
	return nil
}

// readableLLVM gives the program as one module with source names. It is only for people:
// looking at a build does not change the executable.
func (c *compilation) readableLLVM() toolchain.Module {
	return moduleOf(llvmgen.Emit(c.rssa, llvmgen.Options{Target: c.machine, Readable: true, MostEffort: c.level.effort, RuntimeOptions: c.runtimeOptions, Stress: c.checks.Stress})[0])
}

func moduleOf(chunk llvmgen.Chunk) toolchain.Module {
	return toolchain.Module{Text: chunk.Text, Optimize: chunk.Effort == llvmgen.Full, Allocate: chunk.Effort >= llvmgen.Plain, HasLines: chunk.Described != nil}
}
