package types

import (
	"fmt"
	"slices"

	"basalt/internal/diag"
	"basalt/internal/source"
	"basalt/internal/spelling"
)

const (
	briefFrom   = 90 // of types longer than this, the parts that agree are left out
	unfoldLimit = 3  // bounds the abbreviations that are spelt out for each type
)

// Side is one of two types that should agree.
type Side struct {
	Role   string // what it is the type of, in a word or two
	Type   *Type
	Marked bool // the diagnostic shows where it comes from already
}

// comparison is the state of a Printer that is writing one type against another.
type comparison struct {
	culprit  *Type // is marked wherever it is
	brief    bool
	marking  bool
	compared map[[2]*Type]bool // by differs, since sharing can make a type exponential
	marks    []diag.Range
	origin   source.Span    // of the innermost enclosing type that has one
	blamed   source.Span    // the origin of the first marked part
	defined  map[*Type]bool // the shared variants that have been written
	unfolded []*Type        // those written by an alias that hides a difference
}

// Explain gives d with two types, their differing parts highlighted, where those came from, and why they
// clash if that is not plain. clash may be nil.
func (p *Printer) Explain(d diag.Diagnostic, first, second Side, clash *Clash) diag.Diagnostic {
	p.Reserve(p.Store, first.Type, second.Type)
	brief := (clash == nil || clash.Reason == Different) && max(len(p.Type(first.Type)), len(p.Type(second.Type))) > briefFrom
	width := max(len(first.Role), len(second.Role)) + 1
	var unfolded []*Type
	for _, pair := range [][2]Side{{first, second}, {second, first}} {
		p.comparison = comparison{brief: brief}
		if clash != nil && (clash.Reason == Circular || clash.Reason == NoEquality || clash.Reason == Escapes) {
			p.culprit = Resolve(clash.A)
		}
		p.out.Reset()
		fmt.Fprintf(&p.out, "%-*s ", width, pair[0].Role+":")
		p.write(pair[0].Type, pair[1].Type, arrowLevel)
		line := diag.Note{Message: p.out.String(), Marks: p.marks}
		if d = d.Add(line); p.blamed.File != nil && !pair[0].Marked && !points(d, p.blamed) {
			d = d.With(p.blamed, "%s comes from here", line.Message[line.Marks[0].Start:line.Marks[0].End])
		}
		unfolded = append(unfolded, p.unfolded[:min(len(p.unfolded), unfoldLimit)]...)
	}
	p.comparison = comparison{}
	for _, t := range unfolded {
		name := p.Type(t)
		p.out.Reset()
		if p.defined = nil; p.isRich() {
			t = p.Store.Expand(t)
		}
		p.form(t, nil, arrowLevel)
		note := diag.Note{Message: name + " is " + p.out.String()}
		if name != p.out.String() && len(note.Message) < briefFrom && !slices.ContainsFunc(d.Notes, func(n diag.Note) bool { return n.Message == note.Message }) {
			d = d.Add(note)
		}
	}
	if clash != nil {
		d = p.why(d, clash)
	}
	for _, tc := range p.Tycons {
		namesake := func(other *Tycon) bool { return other != tc && p.Name(other) == p.Name(tc) }
		if tc.Span.File != nil && slices.ContainsFunc(p.Tycons, namesake) {
			d = d.With(tc.Span, "one of the types named %s is made here", p.Name(tc))
		}
	}
	return d
}

// points reports whether d already marks a place.
func points(d diag.Diagnostic, at source.Span) bool {
	return d.Span == at || slices.ContainsFunc(d.Notes, func(n diag.Note) bool { return n.Span == at })
}

func (p *Printer) why(d diag.Diagnostic, clash *Clash) diag.Diagnostic {
	if p.isRich() {
		p.findShared(slices.DeleteFunc([]*Type{clash.A, clash.B}, func(t *Type) bool { return t == nil }))
	}
	a := p.Type(clash.A)
	switch {
	case clash.Reason >= MissingTag:
		return p.whyRich(d, clash)
	case clash.Reason == Circular:
		return d.Detail("%s cannot be %s, which contains it", a, p.Type(clash.B))
	case clash.Reason == NoEquality:
		return d.Detail("%s does not admit equality", a)
	case clash.Reason == MissingField:
		return d.Detail("%s has no field %s", a, clash.Label).DidYouMean(spelling.Nearest(clash.Label, clash.A.Labels()))
	case clash.Reason == Escapes && clash.A.Kind == Var:
		return d.Detail("%s must stand for any type, but this would fix it outside its scope", a)
	case clash.Reason == Escapes:
		return d.Detail("type %s would be used outside its scope, or before its declaration", p.Name(clash.A.Tycon))
	case clash.B.Kind == Var:
		return d.Detail("%s must stand for any type, not only %s", p.Type(clash.B), a)
	case clash.A.Kind == Var:
		return d.Detail("%s must stand for any type, not only %s", a, p.Type(clash.B))
	case hasFields(clash.A) && hasFields(clash.B):
		lacking := labelsOnlyOf(clash.A, clash.B)
		for _, label := range labelsOnlyOf(clash.B, clash.A) {
			if near := spelling.Nearest(label, lacking); near != "" {
				d = d.Help(fmt.Sprintf("one has the field `%s` and the other `%s`; spell them alike", near, label))
			}
		}
	}
	return d
}

func labelsOnlyOf(record, other *Type) []string {
	return slices.DeleteFunc(slices.Clone(record.Labels()), func(label string) bool {
		_, shared := other.FieldIndex(label)
		return shared
	})
}

// mark highlights what write adds, which is the text of a type from origin.
func (p *Printer) mark(origin source.Span, write func()) {
	if p.marks == nil {
		p.blamed = origin
	}
	start := p.out.Len()
	p.marking = true
	write()
	p.marking = false
	p.marks = append(p.marks, diag.Range{Start: start, End: p.out.Len()})
}

func (p *Printer) isCulprit(t *Type) bool {
	return t == p.culprit || p.culprit != nil && p.culprit.Class == Reals && t.Class == Reals
}

func hasFields(t *Type) bool { return t.Kind == Flex || t.Kind == Record && !t.IsTuple() }

// sameForm reports whether two resolved types can differ only in their arguments or fields.
func sameForm(a, b *Type) bool {
	switch {
	case a.Kind == Unknown && b.Kind == Unknown:
		return a.Class == 0 || b.Class == 0 || a.Class&b.Class != 0
	case a.Kind == Unknown || b.Kind == Unknown || a.Kind == Invalid || b.Kind == Invalid || a.Kind == Var:
		return MayUnify(a, b)
	case a.Kind == Variant || b.Kind == Variant:
		return a.Kind == b.Kind
	case a.Kind == Arrow && b.Kind == Arrow:
		return a.ArrowLabel() == b.ArrowLabel()
	case a.Kind == Flex || b.Kind == Flex:
		return (a.Kind == Flex || a.Kind == Record) && (b.Kind == Flex || b.Kind == Record)
	}
	return hasFields(a) && hasFields(b) || a.Kind == b.Kind && a.Tycon == b.Tycon && len(a.Args) == len(b.Args) && hasFields(a) == hasFields(b)
}

// counterpart gives the part of other that stands where argument i of t does, or nil. It also reports
// whether that is a field which other cannot have.
func counterpart(t, other *Type, i int) (part *Type, lacking bool) {
	switch {
	case other == nil || other.Kind == Unknown || other.Kind == Invalid || t.Kind == Variant:
		return nil, false
	case t.Kind == Con || t.Kind == Arrow:
		return other.Args[i], false
	}
	if j, shared := other.FieldIndex(t.Label(i)); shared {
		return other.Args[j], false
	}
	return nil, other.Kind == Record
}

// Differ reports whether two types disagree where both are known. Unlike MayUnify it compares the fields of
// flexible records, and visits shared parts once.
func Differ(a, b *Type) bool { return new(Printer).differs(a, b) }

// differs reports whether anything is to be marked in t or in other, which may be nil.
func (p *Printer) differs(t, other *Type) bool {
	if other == nil {
		return false
	}
	if p.isRich() {
		if t, other = p.Store.Expand(t), p.Store.Expand(other); t.Kind == Variant && other.Kind == Variant {
			return !p.Store.MayEqual(t, other)
		}
	}
	if t, other = Resolve(t), Resolve(other); t == other || !sameForm(t, other) {
		return t != other
	}
	if known, seen := p.compared[[2]*Type{t, other}]; seen {
		return known
	}
	if p.compared == nil {
		p.compared = map[[2]*Type]bool{}
	}
	p.compared[[2]*Type{t, other}] = false // variants may hold themselves
	differ := t.Kind == Record && len(t.Args) < len(other.Args)
	for i := 0; i < len(t.Args) && !differ; i++ {
		part, lacking := counterpart(t, other, i)
		differ = lacking || p.differs(t.Args[i], part)
	}
	p.compared[[2]*Type{t, other}] = differ
	return differ
}

// Repeats reports whether two clashes are between the same forms of type, in either order.
func (c *Clash) Repeats(earlier *Clash) bool {
	if c.Reason != Different || earlier.Reason != Different {
		return false
	}
	alike := func(a, b *Type) bool { return a.Kind == Var || b.Kind == Var || sameForm(Resolve(a), Resolve(b)) }
	return alike(c.A, earlier.A) && alike(c.B, earlier.B) || alike(c.A, earlier.B) && alike(c.B, earlier.A)
}
