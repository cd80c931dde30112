package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"basalt/internal/graph"
	"basalt/rssa/ir"
)

// WriteJSON writes the report for programs.
func (r *Report) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(r)
}

// WriteText writes the report for people.
func (r *Report) WriteText(w io.Writer) error {
	var text strings.Builder
	detail := func(label, separator string, parts ...string) {
		if joined := strings.Join(parts, separator); joined != "" {
			fmt.Fprintf(&text, "      %s %s\n", label, joined)
		}
	}
	for _, f := range r.Functions {
		fmt.Fprintf(&text, "%s\n", f.Name)
		if len(f.Calls) > 0 {
			fmt.Fprintf(&text, "  calls %s\n", strings.Join(f.Calls, ", "))
		}
		for _, a := range f.Allocations {
			fmt.Fprintf(&text, "  %s  %s  %s  %s  %s\n", a.ID, a.Position, a.Placement, a.size(), a.Type)
			detail("in group", "", a.Group)
			if a.Forced {
				detail("forced by", "", "the packing file")
			}
			detail("by", "", a.Library)
			detail("inlined at", ", ", a.InlinedAt...)
			detail("escapes:", ", then ", a.Escape...)
			detail("boxed:", "", a.Boxed)
		}
		text.WriteByte('\n')
	}
	for _, group := range r.Groups {
		fmt.Fprintf(&text, "group %s: %s\n", group.Name, strings.Join(group.Members, ", "))
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (a *Allocation) size() string {
	if a.Element != nil {
		return fmt.Sprintf("%d + %d n bytes", a.Bytes, *a.Element)
	}
	return fmt.Sprintf("%d bytes", a.Bytes)
}

// WriteCallGraph writes, for Graphviz, the functions that remain, each with its summary.
func WriteCallGraph(w io.Writer, p *ir.Program) error {
	g := graph.New(len(p.Funcs))
	for caller, callees := range p.CallGraph().Callees {
		for _, callee := range callees {
			g.AddEdge(caller, int(callee))
		}
	}
	return g.WriteDOT(w, "calls", func(id int) string { return p.Funcs[id].Name + "\n" + p.Summaries[id].String() })
}
