package types

import (
	"slices"
	"strconv"
	"strings"

	"basalt/internal/source"
)

// printLimit bounds the text of a type, which sharing can make exponential in the program's size.
const printLimit = 600

// Printer writes the types of one message, and names their variables consistently.
type Printer struct {
	// Name gives a constructor's name as the user knows it.
	Name func(*Tycon) string
	// Abbreviate gives a name for a whole constructed type, or for an overloaded unknown, or "".
	Abbreviate func(*Type) string
	// Store and AliasName, if set, let a traced type be written by its abbreviation. AliasName gives
	// the name that means it here, or "".
	Store     *Store
	AliasName func(*Alias) string
	// Limit, if set, takes the place of printLimit.
	Limit int
	// Tycons lists the constructors written so far.
	Tycons []*Tycon

	vars   map[*Type]string
	taken  map[string]bool
	out    strings.Builder
	depth  int            // of form
	shared map[*Type]bool // the variants that need a name
	comparison
}

// The precedences of the forms of type.
const (
	arrowLevel = iota
	tupleLevel
	argumentLevel
)

// Reserve keeps the names of the types' explicit variables from being given to others.
func (p *Printer) Reserve(s *Store, types ...*Type) {
	if s != nil && s.rich != nil {
		p.findShared(types)
	}
	for _, t := range types {
		for _, v := range s.FreeVars(t, nil) {
			if v.detail != nil {
				p.variable(v)
			}
		}
	}
}

// Type gives the text of a type.
func (p *Printer) Type(t *Type) string {
	p.out.Reset()
	p.defined = nil
	p.write(t, nil, arrowLevel)
	return p.out.String()
}

// isFull counts depth too, since the names in `int list list` are written only on the way out.
func (p *Printer) isFull() bool { return max(p.out.Len(), 5*p.depth) > max(p.Limit, printLimit) }

func (p *Printer) variable(v *Type) string {
	if p.vars == nil {
		p.vars, p.taken = map[*Type]string{}, map[string]bool{}
	}
	if name, known := p.vars[v]; known {
		return name
	}
	quotes, name := "'", ""
	if v.Equality {
		quotes = "''"
	}
	if v.detail != nil {
		name = strings.TrimPrefix(v.detail.name, quotes)
	}
	for i := 0; name == "" || p.taken[name]; i++ {
		if name = string(rune('a' + i%26)); i >= 26 {
			name += strconv.Itoa(i / 26)
		}
	}
	p.vars[v], p.taken[name] = quotes+name, true
	return quotes + name
}

// write adds the text of t, and marks where it differs from other, unless that is nil.
func (p *Printer) write(t, other *Type, level int) {
	if t = Resolve(t); other != nil {
		other = Resolve(other)
	}
	if other != nil && !p.marking && p.isRich() {
		t, other = p.align(t, other)
	}
	history, outer := p.Store.historyOf(t), p.origin
	if history.origin.File != nil || t.Kind == Unknown {
		p.origin = history.origin
	}
	defer func() { p.origin = outer }()
	alias, short := "", p.Abbreviate(t)
	if history.alias != nil && p.AliasName != nil {
		alias = p.AliasName(history.alias)
	}
	switch {
	case !p.marking && (p.isCulprit(t) || other != nil && !sameForm(t, other) || (short != "" || t.Kind == Variant) && p.differs(t, other)):
		if alias != "" {
			p.unfolded = append(p.unfolded, t)
		}
		p.mark(p.origin, func() { p.write(t, nil, level) })
	case alias != "" && !p.isFull() && !p.differs(t, other):
		p.applied(history.alias.Args, func(i int, level int) { p.write(history.alias.Args[i], nil, level) })
		p.out.WriteString(alias)
	case p.brief && other != nil && short == "" && len(t.Args) > 0 && !p.differs(t, other):
		p.out.WriteString("_")
	default:
		if alias != "" && other != nil {
			p.unfolded = append(p.unfolded, t)
		}
		p.form(t, other, level)
	}
}

// form writes a resolved type by its structure.
func (p *Printer) form(t, other *Type, level int) {
	p.depth++
	defer func() { p.depth-- }()
	arg := func(i, level int) {
		part, _ := counterpart(t, other, i)
		p.write(t.Args[i], part, level)
	}
	switch short := p.Abbreviate(t); {
	case short != "":
		p.out.WriteString(short)
	case p.isFull():
		p.out.WriteString("...")
	case t.Kind == Invalid:
		p.out.WriteString("_")
	case t.Kind == Unknown || t.Kind == Var:
		p.out.WriteString(p.variable(t))
	case t.Kind == Variant:
		p.variant(t, level)
	case t.Kind == Con && p.isRich() && t.Tycon.Decl().Package != nil:
		p.packaged(t, arg)
	case t.Kind == Con:
		if p.applied(t.Args, arg); !slices.Contains(p.Tycons, t.Tycon) {
			p.Tycons = append(p.Tycons, t.Tycon)
		}
		p.out.WriteString(p.Name(t.Tycon))
	case t.Kind == Arrow:
		p.parenthesized(level > arrowLevel, func() {
			p.parameter(t, other)
			p.out.WriteString(" -> ")
			arg(1, arrowLevel)
		})
	case t.IsTuple() && len(t.Args) == 0:
		p.out.WriteString("unit")
	case t.IsTuple():
		p.parenthesized(level > tupleLevel, func() { p.list(len(t.Args), " * ", func(i int) { arg(i, argumentLevel) }) })
	default:
		p.record(t, other)
	}
}

// applied writes the arguments that go before a constructor's name.
func (p *Printer) applied(args []*Type, arg func(i, level int)) {
	switch len(args) {
	case 0:
		return
	case 1:
		arg(0, argumentLevel)
	default:
		p.parenthesized(true, func() { p.list(len(args), ", ", func(i int) { arg(i, arrowLevel) }) })
	}
	p.out.WriteString(" ")
}

func (p *Printer) record(t, other *Type) {
	var shown []int
	for i, field := range t.Args {
		if part, lacking := counterpart(t, other, i); !p.brief || other == nil || lacking || p.differs(field, part) {
			shown = append(shown, i)
		}
	}
	count := len(shown)
	if t.Kind == Flex || count < len(t.Args) {
		count++
	}
	p.out.WriteString("{")
	p.list(count, ", ", func(n int) {
		if n == len(shown) {
			p.out.WriteString("...")
			return
		}
		part, lacking := counterpart(t, other, shown[n])
		field := func() {
			p.out.WriteString(t.Label(shown[n]) + ": ")
			p.write(t.Args[shown[n]], part, arrowLevel)
		}
		if lacking && t.Kind == Flex {
			p.mark(source.Span{}, field)
		} else if lacking {
			p.mark(p.origin, field)
		} else {
			field()
		}
	})
	p.out.WriteString("}")
}

func (p *Printer) list(count int, separator string, item func(i int)) {
	for i := range count {
		if i > 0 {
			p.out.WriteString(separator)
		}
		if p.isFull() {
			p.out.WriteString("...")
			return
		}
		item(i)
	}
}

func (p *Printer) parenthesized(needed bool, write func()) {
	if needed {
		p.out.WriteString("(")
		defer p.out.WriteString(")")
	}
	write()
}
