package defunctorize

import (
	"basalt/defunctorize/xml"
	"basalt/elaborate/coreml"
	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/internal/origin"
	"basalt/internal/source"
)

// stepsPerCopy is what a copy of a template costs even if it is empty.
const stepsPerCopy = 16

// growth watches the copying of templates, which can be exponential.
type growth struct {
	steps   int
	culprit source.Span // the user's declaration or outermost application at hand
}

// blame notes where the work at hand comes from, unless that is not the user's code.
func (t *translator) blame(from origin.ID) {
	if span := t.Origins.Get(from).Span; span.File != nil && !source.IsLibrary(span.File.Name) {
		t.growth.culprit = span
	}
}

func (t *translator) blamePending(item pending) {
	if item.frame != t.root {
		t.blame(item.frame.application)
	} else if val, ok := item.dec.(*coreml.Val); ok {
		t.blame(val.Origin)
	} else if fun, ok := item.dec.(*coreml.Fun); ok {
		t.blame(fun.Lambdas[0].Origin)
	}
}

// grow counts steps, if they are made in a copy.
func (t *translator) grow(in *frame, steps int) {
	if in == t.root {
		return
	}
	if t.growth.steps += steps; t.growth.steps > limit.FunctorSteps {
		limit.Exceed(diag.Errorf(t.growth.culprit, "expanding functors makes more than %d steps of code", limit.FunctorSteps).
			Detail("each application copies the functor's body, with the applications in it"))
	}
}

// bounded gives back a new type, if it is within the limits.
func (t *translator) bounded(id xml.TypeID) xml.TypeID {
	if excess := t.Types.Excess(id); excess != "" {
		limit.Exceed(diag.Errorf(t.growth.culprit, "expanding functors and abstract types makes %s", excess))
	}
	return id
}
