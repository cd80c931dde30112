package monomorph

import (
	"fmt"

	"basalt/defunctorize/xml"
	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/internal/origin"
	"basalt/internal/source"
)

// userSpans gives the user's places among first and the uses for which the code at hand is being copied,
// innermost first.
func (m *monomorphiser) userSpans(first origin.ID) (spans []source.Span) {
	for s := (&site{first, m.site}); s != nil; s = s.within {
		if span := m.Origins.Get(s.origin).Span; span.File != nil && !source.IsLibrary(span.File.Name) {
			spans = append(spans, span)
		}
	}
	return spans
}

// count notes one more copy of a step, and stops the copying, which can be exponential, at the limit.
func (m *monomorphiser) count(val *xml.Val) {
	if val.Origin != 0 && int(val.Origin) < len(m.copies) {
		m.latest = val.Origin
		m.copies[val.Origin]++
	}
	if len(m.Vars) > len(m.source.Vars)+limit.CopiedSteps {
		m.refuse(fmt.Sprintf("more than %d steps of code", limit.CopiedSteps))
	}
}

// refuse gives up, and blames the outermost use that led here.
func (m *monomorphiser) refuse(excess string) {
	spans := m.userSpans(m.latest)
	if len(spans) == 0 {
		spans = []source.Span{m.mostCopied()}
	}
	d := diag.Errorf(spans[len(spans)-1], "copying polymorphic code for each of its types makes %s", excess)
	if len(spans) > 1 {
		d = d.With(spans[0], "it leads to copies of this")
	}
	limit.Exceed(d)
}

// mostCopied gives the user's place that has the most copies so far.
func (m *monomorphiser) mostCopied() (span source.Span) {
	most := int32(0)
	for id, copies := range m.copies {
		if at := m.Origins.Get(origin.ID(id)).Span; copies > most && at.File != nil && !source.IsLibrary(at.File.Name) {
			span, most = at, copies
		}
	}
	return span
}
