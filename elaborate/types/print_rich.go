package types

import (
	"slices"

	"basalt/internal/diag"
	"basalt/internal/spelling"
)

func (p *Printer) isRich() bool { return p.Store != nil && p.Store.rich != nil }

// align expands two types if that shows where they differ. It gives no other if they do not.
func (p *Printer) align(t, other *Type) (*Type, *Type) {
	a, b := p.Store.Expand(t), p.Store.Expand(other)
	switch {
	case a == t && b == other, t.Kind == Con && t.Tycon == other.Tycon:
		return t, other
	case !p.differs(a, b):
		return t, nil
	case sameForm(a, b) && a.Kind != Variant:
		return a, b
	case a != t:
		p.unfolded = append(p.unfolded, t)
	}
	return t, b
}

// findShared notes the variants that are inside themselves, or have a row variable and occur twice.
func (p *Printer) findShared(types []*Type) {
	if p.shared == nil {
		p.shared = map[*Type]bool{}
	}
	enclosing, work := map[*Type]bool{}, 0
	var seen map[*Type]bool
	var visit func(t *Type)
	visit = func(t *Type) {
		if t, work = Resolve(t), work+1; work > 10*printLimit {
			return
		}
		if t.Kind == Variant {
			if enclosing[t] || seen[t] && !t.Row().IsExact() {
				p.shared[t] = true
				return
			}
			seen[t], enclosing[t] = true, true
			defer delete(enclosing, t)
		}
		for _, arg := range t.Args {
			visit(arg)
		}
	}
	for _, t := range types {
		seen = map[*Type]bool{}
		visit(t)
	}
}

// parameter writes what is left of an arrow.
func (p *Printer) parameter(t, other *Type) {
	label, param := t.ArrowLabel(), t.Args[0]
	against, _ := counterpart(t, other, 0)
	if label.Optional {
		p.out.WriteString("?")
		content := func(option *Type) *Type {
			if option == nil || len(Resolve(option).Args) != 1 {
				return option
			}
			return Resolve(option).Args[0]
		}
		param, against = content(param), content(against)
	}
	if label.Name != "" {
		p.out.WriteString(label.Name + ":")
	}
	p.write(param, against, tupleLevel)
}

func (p *Printer) packaged(t *Type, arg func(i, level int)) {
	p.out.WriteString("(module " + p.Name(t.Tycon))
	joint := " with"
	for i, name := range t.Tycon.Decl().Package.Names {
		p.out.WriteString(joint + " type " + name + " = ")
		arg(i, arrowLevel)
		joint = " and"
	}
	p.out.WriteString(")")
}

func (p *Printer) variant(t *Type, level int) {
	row := t.Row()
	if !p.shared[t] {
		p.row(row)
		return
	}
	named := row.More
	if row.IsExact() {
		named = t
	}
	if p.defined[t] {
		p.out.WriteString(p.variable(named))
		return
	}
	if p.defined == nil {
		p.defined = map[*Type]bool{}
	}
	p.defined[t] = true
	p.parenthesized(level > arrowLevel || p.depth > 1, func() {
		p.row(row)
		p.out.WriteString(" as " + p.variable(named))
	})
}

func (p *Printer) row(row Row) {
	switch {
	case row.IsExact():
		p.out.WriteString("[ ")
	case row.Closed:
		p.out.WriteString("[< ")
	default:
		p.out.WriteString("[> ")
	}
	p.list(len(row.Tags), " | ", func(i int) {
		tag := row.Tags[i]
		if p.out.WriteString("`" + tag.Name); len(tag.Args) > 0 {
			if p.out.WriteString(" of "); tag.Constant {
				p.out.WriteString("& ")
			}
			p.list(len(tag.Args), " & ", func(j int) { p.write(tag.Args[j], nil, arrowLevel) })
		}
	})
	present := slices.DeleteFunc(slices.Clone(row.Tags), func(tag Tag) bool { return !tag.Present })
	if row.Closed && !row.IsExact() && len(present) > 0 {
		p.out.WriteString(" > ")
		p.list(len(present), " ", func(i int) { p.out.WriteString("`" + present[i].Name) })
	}
	p.out.WriteString(" ]")
}

func (p *Printer) whyRich(d diag.Diagnostic, clash *Clash) diag.Diagnostic {
	a := p.Type(clash.A)
	switch clash.Reason {
	case MissingTag:
		row, _ := p.Store.RowOf(clash.A)
		var names []string
		for _, tag := range row.Tags {
			names = append(names, tag.Name)
		}
		if near := spelling.Nearest(clash.Label, names); near != "" {
			return d.Detail("%s does not allow the tag `%s", a, clash.Label).Help("did you mean `" + near + "?")
		}
		return d.Detail("%s does not allow the tag `%s", a, clash.Label)
	case TagArguments:
		return d.Detail("the tag `%s has an argument in one, and none in the other", clash.Label)
	case SameHash:
		return d.Detail("the tags `%s have the same hash; rename one", clash.Label)
	case NoCommonTag:
		return d.Detail("no tag is allowed by both")
	case FixedRow:
		return d.Detail("%s stands for any type within those bounds, so they cannot be narrowed", a)
	}
	return d.Detail("%s and %s are equal only within a case of a match, so the type is ambiguous outside it", a, p.Type(clash.B)).
		Help("say which is meant, with an annotation on the result")
}
