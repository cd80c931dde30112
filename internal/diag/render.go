package diag

import (
	"fmt"
	"slices"
	"strings"

	"basalt/internal/source"
)

// shownLimit bounds how many errors are shown, and how many warnings.
const shownLimit = 500

// Style says how diagnostics are written. The zero Style is plain text.
type Style struct {
	Color bool
	JSON  bool // one object on each line; Color then applies to its "rendered" member
}

// Render gives the plain text of the diagnostics, in order:
//
//	a.sml:3:11: error: unbound value y
//	    3 | val x = 1 + y
//	      |             ^
func Render(diagnostics []Diagnostic) string { return Style{}.Render(diagnostics) }

// Render gives the text of the diagnostics, in order.
func (s Style) Render(diagnostics []Diagnostic) string {
	var out strings.Builder
	write := func(d Diagnostic) {
		p := &page{color: s.Color}
		if p.diagnostic(d); s.JSON {
			writeJSON(&out, d, p.String())
		} else {
			out.WriteString(p.String())
		}
	}
	counts := map[Severity]int{}
	for _, d := range diagnostics {
		if counts[d.Severity]++; counts[d.Severity] <= shownLimit {
			write(d)
		}
	}
	for _, severity := range []Severity{Warning, Error} {
		if more := counts[severity] - shownLimit; more > 0 {
			write(Diagnostic{Severity: Info, Message: fmt.Sprintf("basalt: %d more %ss are not shown", more, severity)})
		}
	}
	return out.String()
}

// ink is the parameters of a terminal's escape sequence for graphics.
type ink string

const (
	bold   ink = "1"
	red    ink = "1;31"
	green  ink = "1;32"
	yellow ink = "1;33"
	blue   ink = "1;34"
	cyan   ink = "1;36"
)

// page is the text of one diagnostic.
type page struct {
	strings.Builder
	color bool
}

func (p *page) line(parts ...string) { p.WriteString(strings.Join(parts, "") + "\n") }

func (p *page) paint(with ink, text string) string {
	if text = printable(text); !p.color || text == "" {
		return text
	}
	return "\x1b[" + string(with) + "m" + text + "\x1b[0m"
}

// diagnostic writes the headline, one excerpt for each file with a place, and then the other notes.
func (p *page) diagnostic(d Diagnostic) {
	if d.Severity == Info {
		p.line(d.Message)
		return
	}
	accent := red
	if d.Severity == Warning {
		accent = yellow
	}
	p.headline(d.Span, accent, d.Severity.String(), d.Message)
	var markers []marker
	if d.Span.File != nil {
		markers = append(markers, marker{span: d.Span, label: d.Label, ink: accent, primary: true})
	}
	for _, note := range d.Notes {
		if note.Span.File != nil {
			markers = append(markers, marker{span: note.Span, label: note.Message, ink: cyan})
		}
	}
	for len(markers) > 0 {
		first := markers[0]
		here := slices.DeleteFunc(slices.Clone(markers), func(m marker) bool { return m.span.File != first.span.File })
		markers = slices.DeleteFunc(markers, func(m marker) bool { return m.span.File == first.span.File })
		if !first.primary {
			p.headline(first.span, cyan, "note", first.label)
			here[0].label = ""
		}
		p.excerpt(here)
	}
	for _, note := range d.Notes {
		if note.Span.File == nil {
			p.note(note, accent)
		}
	}
}

func (p *page) headline(span source.Span, accent ink, kind, message string) {
	place := "basalt"
	if span.File != nil {
		place = span.String()
	}
	first, rest, more := strings.Cut(message, "\n") // a tool's error has several lines
	p.line(p.paint(bold, place+":"), " ", p.paint(accent, kind+":"), " ", p.paint(bold, first))
	if more {
		p.line(rest)
	}
}

// note writes a note that has no place. Without colour, its highlights are a row of marks below it.
func (p *page) note(note Note, accent ink) {
	if note.Help {
		p.line("  ", p.paint(green, "help:"), " ", printable(note.Message))
		return
	}
	text, marks, done := "", "", 0
	for _, mark := range note.Marks {
		before, marked := printable(note.Message[done:mark.Start]), note.Message[mark.Start:mark.End]
		text += before + p.paint(accent, marked)
		marks += strings.Repeat(" ", width(before)) + strings.Repeat("^", width(marked))
		done = mark.End
	}
	if p.line("  ", text, printable(note.Message[done:])); marks != "" && !p.color {
		p.line("  ", marks)
	}
}
