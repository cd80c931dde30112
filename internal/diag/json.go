package diag

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"basalt/internal/source"
)

// The members of these types are a promise to editors, made in docs/errors.md: add, but never change.
type (
	jsonDiagnostic struct {
		Severity string        `json:"severity"`
		Message  string        `json:"message"`
		Location *jsonLocation `json:"location,omitempty"`
		Label    string        `json:"label,omitempty"`
		Notes    []jsonNote    `json:"notes"`
		Rendered string        `json:"rendered"`
	}
	jsonNote struct {
		Kind       string        `json:"kind"`
		Message    string        `json:"message"`
		Location   *jsonLocation `json:"location,omitempty"`
		Highlights [][2]int      `json:"highlights,omitempty"`
	}
	jsonLocation struct {
		File      string `json:"file"`
		Line      int    `json:"line"`
		Column    int    `json:"column"`
		EndLine   int    `json:"endLine"`
		EndColumn int    `json:"endColumn"`
	}
)

func locationOf(span source.Span) *jsonLocation {
	if span.File == nil {
		return nil
	}
	l := &jsonLocation{File: span.File.Name}
	l.Line, l.Column = span.File.Position(span.Start)
	l.EndLine, l.EndColumn = span.File.Position(max(span.Start, span.End))
	return l
}

func writeJSON(out *strings.Builder, d Diagnostic, rendered string) {
	object := jsonDiagnostic{d.Severity.String(), d.Message, locationOf(d.Span), d.Label, []jsonNote{}, rendered}
	for _, note := range d.Notes {
		n := jsonNote{Kind: "note", Message: note.Message, Location: locationOf(note.Span)}
		if note.Help {
			n.Kind = "help"
		}
		for _, mark := range note.Marks {
			n.Highlights = append(n.Highlights, [2]int{utf8.RuneCountInString(note.Message[:mark.Start]), utf8.RuneCountInString(note.Message[:mark.End])})
		}
		object.Notes = append(object.Notes, n)
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(object); err != nil {
		panic(err) // neither these types nor a Builder can fail
	}
}
