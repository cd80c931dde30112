package driver

import (
	"io"

	"basalt/closureconv"
	"basalt/closureconv/cfa"
	"basalt/rssa/report"
	ssair "basalt/ssa/ir"
)

// The reports that -keep writes. Each name is also its file's extension.
const (
	callGraphReport = "callgraph"
	allocsReport    = "allocs"
)

func reportNames() []string { return []string{callGraphReport, allocsReport, pageReport} }

func (o *options) needsSurvey() bool {
	return o.keepReport[allocsReport] || o.keepReport[pageReport] || o.packing != ""
}

// surveySource notes what the source calls and builds, from an SSA form of it that is used for nothing else.
func (c *compilation) surveySource() error {
	if c.needsSurvey() {
		c.takeSurvey(closureconv.Convert(cfa.Analyze(c.xml)))
	}
	return nil
}

func (c *compilation) takeSurvey(written *ssair.Program) {
	if c.survey = report.NewSurvey(written); c.page != nil {
		c.page.AddCalls(written)
	}
}

func (c *compilation) writeReports() (err error) {
	write := func(extension string, content func(io.Writer) error) {
		if err == nil {
			err = c.write(c.output+"."+extension, 0o666, content)
		}
	}
	if c.keepReport[callGraphReport] {
		write(callGraphReport, func(w io.Writer) error { return report.WriteCallGraph(w, c.rssa) })
	}
	if !c.keepReport[allocsReport] && c.page == nil {
		return err
	}
	allocations := report.New(c.survey, c.rssa)
	if c.page != nil {
		c.page.AddAllocations(allocations)
	}
	if c.keepReport[allocsReport] {
		write(allocsReport, allocations.WriteText)
		write(allocsReport+".json", allocations.WriteJSON)
	}
	return err
}
