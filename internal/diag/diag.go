// Package diag holds what the compiler tells the user about a program, as data, and is the one
// place that renders it. It knows no source language, and imports only internal/source.
package diag

import (
	"fmt"
	"slices"

	"basalt/internal/source"
)

// Severity says whether a diagnostic stops the compilation.
type Severity uint8

// The severities.
const (
	Error Severity = iota + 1
	Warning
	Info // other text for the user, such as a tool's output
)

func (s Severity) String() string {
	return [...]string{Error: "error", Warning: "warning", Info: "info"}[s]
}

// Diagnostic is one error or warning. Its Span is zero if it is about no place, as a bad flag is.
type Diagnostic struct {
	Severity Severity
	Span     source.Span
	Message  string // one line
	Label    string // stands beside the marks under Span
	Notes    []Note
}

// Note adds a detail, or with a Span points at a second place.
type Note struct {
	Span    source.Span
	Message string
	Help    bool    // it proposes a fix
	Marks   []Range // the parts of Message to highlight, in order
}

// Range is the bytes from Start up to End of a text.
type Range struct{ Start, End int }

// Errorf gives an error.
func Errorf(span source.Span, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Error, Span: span, Message: fmt.Sprintf(format, args...)}
}

// Warningf gives a warning.
func Warningf(span source.Span, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Warning, Span: span, Message: fmt.Sprintf(format, args...)}
}

// With gives d with one more note, about span unless that is zero.
func (d Diagnostic) With(span source.Span, format string, args ...any) Diagnostic {
	return d.Add(Note{Span: span, Message: fmt.Sprintf(format, args...)})
}

// Add gives d with more notes.
func (d Diagnostic) Add(notes ...Note) Diagnostic {
	d.Notes = append(slices.Clip(d.Notes), notes...)
	return d
}

// Help gives d with a proposal for the fix, unless that is empty.
func (d Diagnostic) Help(proposal string) Diagnostic {
	if proposal == "" {
		return d
	}
	return d.Add(Note{Message: proposal, Help: true})
}

// DidYouMean gives d with the proposal of a name, unless that is empty.
func (d Diagnostic) DidYouMean(name string) Diagnostic {
	if name == "" {
		return d
	}
	return d.Help("did you mean `" + name + "`?")
}

// Detail gives d with one more note, about no other place.
func (d Diagnostic) Detail(format string, args ...any) Diagnostic {
	return d.With(source.Span{}, format, args...)
}

// HasErrors reports whether any of the diagnostics is an error.
func HasErrors(diagnostics []Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, func(d Diagnostic) bool { return d.Severity == Error })
}
