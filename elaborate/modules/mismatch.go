package modules

import (
	"fmt"
	"slices"

	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
	"basalt/internal/spelling"
)

// faultLimit bounds the faults that one message lists.
const faultLimit = 50

// Fault is one way in which a structure fails its signature. Either place may be zero.
func Fault(spec, actual source.Span, format string, args ...any) diag.Diagnostic {
	d := diag.Errorf(spec, format, args...)
	if actual.File != nil && actual != spec {
		d = d.With(actual, "declared here")
	}
	return d
}

// missing records a component that actual lacks, unless that follows from an earlier error.
func (m *matcher) missing(spec, actual *Env, name Name, at source.Span) {
	if actual == nil || actual.IsBroken() {
		return
	}
	sort := name.Space.String()
	if value, ok := spec.Lookup(name).(*Value); ok {
		sort = [...]string{Variable: sort, Constructor: "constructor", Exception: "exception"}[value.Status]
	}
	d := Fault(at, source.Span{}, "%s %s is missing", sort, m.qualified(name))
	if len(m.faults) < faultLimit {
		unspecified := slices.DeleteFunc(slices.Clone(actual.Names()), func(n Name) bool { return spec.layout.find(n) >= 0 })
		if near := spelling.Nearest(name.Symbol.Text, Spellings(unspecified, name.Space)); near != "" {
			d = d.Help(fmt.Sprintf("the structure has `%s`; should that be `%s`?", near, name.Symbol.Text))
		}
	}
	m.faults = append(m.faults, d)
}

func (m *matcher) wrongType(d diag.Diagnostic, specified, declared *types.Type, clash *types.Clash) {
	d = m.host.Printer().Explain(d, types.Side{Role: "signature", Type: specified, Marked: true}, types.Side{Role: "structure", Type: declared}, clash)
	switch {
	case IsTupledFormOf(specified, declared):
		d = d.Help("the signature takes the arguments as one tuple, but the function is curried")
	case IsTupledFormOf(declared, specified):
		d = d.Help("the signature is curried, but the function takes its arguments as one tuple")
	}
	m.faults = append(m.faults, d)
}

// IsTupledFormOf reports whether one function takes as a tuple what another takes one by one.
func IsTupledFormOf(tupled, curried *types.Type) bool {
	if tupled = types.Resolve(tupled); tupled.Kind != types.Arrow {
		return false
	}
	params := types.Resolve(tupled.Args[0])
	if !params.IsTuple() || len(params.Args) == 0 {
		return false
	}
	for _, param := range params.Args {
		if curried = types.Resolve(curried); curried.Kind != types.Arrow || types.Differ(param, curried.Args[0]) {
			return false
		}
		curried = curried.Args[1]
	}
	return !types.Differ(tupled.Args[1], curried)
}

// report tells the host of all the faults, in one error.
func (m *matcher) report() {
	if len(m.faults) > 0 {
		m.host.Report(ListFaults(m.headline, m.faults))
	}
}

// ListFaults gives one error, under the headline d, for one or more faults.
func ListFaults(d diag.Diagnostic, faults []diag.Diagnostic) diag.Diagnostic {
	if len(faults) == 1 {
		only := faults[0]
		if d.Message += ": " + only.Message; only.Span.File != nil {
			d = d.With(only.Span, "specified here")
		}
		return d.Add(only.Notes...)
	}
	d.Message += fmt.Sprintf(", in %d ways", len(faults))
	for i, f := range faults[:min(len(faults), faultLimit)] {
		if d = d.Detail("(%d) %s", i+1, f.Message); f.Span.File != nil {
			d = d.With(f.Span, "(%d) specified here", i+1)
		}
		for _, note := range f.Notes {
			if note.Span.File != nil {
				note.Message = fmt.Sprintf("(%d) %s", i+1, note.Message)
			}
			d = d.Add(note)
		}
	}
	if more := len(faults) - faultLimit; more > 0 {
		d = d.Detail("and %d more", more)
	}
	return d
}

// Spellings gives the texts of those names that are in a namespace, the last first.
func Spellings(names []Name, space Space) (texts []string) {
	for _, name := range slices.Backward(names) {
		if name.Symbol != nil && name.Space == space {
			texts = append(texts, name.Symbol.Text)
		}
	}
	return texts
}
