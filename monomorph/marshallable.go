package monomorph

import (
	"fmt"
	"slices"

	"basalt/defunctorize/xml"
	"basalt/internal/diag"
	"basalt/internal/origin"
	"basalt/internal/source"
)

const (
	// maxGrowth is how much deeper than a marshalled type the types within it may nest. Those within
	// `datatype 'a t = L of 'a | N of ('a * 'a) t` have no end.
	maxGrowth = 100
)

// A site is the first use of a polymorphic value at some types.
type site struct {
	origin origin.ID // zero if the use only gives the value another name
	within *site     // the use that the enclosing code was copied for
}

// requireMarshallable gives every constructor within the target type root its fields, for the reader may
// be alone in building it. If the type has no marshalled form, it reports that at the user's call.
func (m *monomorphiser) requireMarshallable(root xml.TypeID) {
	obstacle := m.types.completeAll(root)
	if obstacle == "" {
		return
	}
	spans := m.userSpans(0)
	if len(spans) == 0 {
		spans = make([]source.Span, 1)
	}
	problem := diag.Errorf(spans[0], "a value of type %s cannot be marshalled", m.types.name(root)).Detail("%s", obstacle)
	for _, span := range spans[1:] {
		problem = problem.With(span, "the type comes from this use")
	}
	m.diagnostics = append(m.diagnostics, problem)
}

// isOpaque reports whether the values of a type mean nothing outside this run.
func isOpaque(p *xml.Program, t xml.TypeID) bool {
	return p.Types.Get(t).Kind == xml.ArrowType || p.TyconOf(t).Kind == xml.Weak || t == p.ExnType()
}

// completeAll gives their fields to the constructors within a type, or says what keeps it from being marshalled.
func (in *instantiator) completeAll(root xml.TypeID) (obstacle string) {
	type part struct {
		t         xml.TypeID
		owner     string // the innermost constructor that it is under
		avoidable bool   // a value may be without it
	}
	depths, seen := map[xml.TypeID]int{}, map[xml.TypeID]bool{}
	for work := []part{{t: root}}; len(work) > 0; {
		next := work[len(work)-1]
		work = work[:len(work)-1]
		if seen[next.t] || next.avoidable && in.source.MarshalsByValue && isOpaque(in.target, next.t) {
			continue
		}
		seen[next.t] = true
		shape := in.target.Types.Get(next.t)
		switch kind := in.target.TyconOf(next.t).Kind; {
		case shape.Kind == xml.ArrowType:
			return fmt.Sprintf("it contains the function type %s%s", in.name(next.t), next.owner)
		case !next.avoidable && slices.ContainsFunc(in.target.TyconOf(next.t).Cons, func(con xml.Con) bool { return con.Form == xml.Viewed }):
			return "it contains a big array, whose elements must first be copied to an ordinary one"
		case kind == xml.Any:
			in.vague[root] = true
		case isOpaque(in.target, next.t):
			return fmt.Sprintf("it contains the type %s%s, whose values mean nothing outside this run", in.name(next.t), next.owner)
		case in.depth(next.t, depths) > in.depth(root, depths)+maxGrowth:
			return "it contains ever larger types" + next.owner
		}
		for _, arg := range slices.Backward(shape.Args) {
			work = append(work, part{arg, next.owner, next.avoidable || shape.Kind != xml.RecordType})
		}
		in.needAllFields(next.t)
		for _, con := range slices.Backward(in.target.TyconOf(next.t).Cons) {
			owner := next.owner
			if len(in.copies[shape.Tycon].args) == 0 || owner == "" && con.Name != "::" {
				owner = ", under the constructor " + con.Name
			}
			for _, field := range slices.Backward(con.Fields) {
				work = append(work, part{field.Type, owner, next.avoidable || len(in.target.TyconOf(next.t).Cons) > 1})
			}
		}
	}
	return ""
}

// depth gives how deeply the text of a target type nests.
func (in *instantiator) depth(t xml.TypeID, known map[xml.TypeID]int) int {
	if known[t] == 0 {
		shape, deepest := in.target.Types.Get(t), 0
		for _, arg := range slices.Concat(shape.Args, in.copies[shape.Tycon].args) {
			deepest = max(deepest, in.depth(arg, known))
		}
		known[t] = deepest + 1
	}
	return known[t]
}
