package types

import "slices"

// Subtype checks that a value of one type may be coerced to another. Where their forms do not decide, it unifies.
func (s *Store) Subtype(from, to *Type) *Clash {
	c := subtyper{Store: s}
	clash := c.check(from, to)
	for i := 0; i < len(c.equal) && clash == nil; i++ {
		clash = s.Unify(c.equal[i][0], c.equal[i][1])
	}
	return clash
}

type subtyper struct {
	*Store
	met   [][2]*Type
	equal [][2]*Type // to unify at the end, so that the order of the parts does not matter
}

func (c *subtyper) check(from, to *Type) *Clash {
	if from, to = Resolve(from), Resolve(to); sameNode(from, to) || meet(&c.met, from, to) {
		return nil
	}
	c.checkDepth(len(c.met))
	a, b := c.Expand(from), c.Expand(to)
	if a.Kind == Con && b.Kind == Con && a.Tycon.Decl().Package != nil && b.Tycon.Decl().Package != nil {
		if !c.sameHead(a, b) && c.rich.packages != nil && c.rich.packages.SubPackage(a, b) {
			return nil
		}
		c.equal = append(c.equal, [2]*Type{from, to})
		return nil
	}
	if a.Kind != Unknown && a.Kind != Variant && a.Kind != Invalid && c.sameHead(a, b) {
		return c.checkArgs(a, b)
	}
	if rowA, ok := c.RowOf(a); ok {
		if rowB, ok := c.RowOf(b); ok && c.relatesRows(rowA, rowB) {
			return c.checkRows(rowA, rowB, a, b)
		}
	}
	if a.Kind == Con && b.Kind != Unknown {
		if d := a.Tycon.Decl(); d.Manifest != nil && !d.IsPrivateRow() {
			return c.check(c.At(d, a.Args, d.Manifest), to)
		}
	}
	c.equal = append(c.equal, [2]*Type{from, to})
	return nil
}

func (c *subtyper) checkArgs(a, b *Type) (clash *Clash) {
	for i := 0; i < len(a.Args) && clash == nil; i++ {
		variance := MayPositive
		if a.Kind == Con {
			variance = a.Tycon.Decl().VarianceOf(i)
		} else if a.Kind == Arrow && i == 0 {
			variance = MayNegative
		}
		switch variance & (MayPositive | MayNegative) {
		case MayPositive:
			clash = c.check(a.Args[i], b.Args[i])
		case MayNegative:
			clash = c.check(b.Args[i], a.Args[i])
		case MayPositive | MayNegative:
			c.equal = append(c.equal, [2]*Type{a.Args[i], b.Args[i]})
		}
	}
	return clash
}

// relatesRows reports whether each tag that a may have is plainly one that b has.
func (c *subtyper) relatesRows(a, b Row) bool {
	return a.Closed && b.More.Kind != Var && !slices.ContainsFunc(a.Tags, func(tag Tag) bool {
		other := b.Find(tag.Name)
		return other == nil || !other.Present
	})
}

func (c *subtyper) checkRows(a, b Row, from, to *Type) *Clash {
	for _, tag := range a.Tags {
		other := b.Find(tag.Name)
		if tag.Constant != other.Constant {
			return &Clash{Reason: TagArguments, A: from, B: to, Label: tag.Name}
		}
		if !tag.Constant {
			if clash := c.check(tag.Args[0], other.Args[0]); clash != nil {
				return clash
			}
		}
	}
	return nil
}

// Enlarge gives a type of which the instances are subtypes of t, as far as two levels of abbreviations show.
// It is what (e :> t) expects of e.
func (s *Store) Enlarge(t *Type) *Type {
	e := enlarger{Store: s}
	return e.enlarge(t, true, 2)
}

type enlarger struct {
	*Store
	open []*Type // the types that enclose the one in hand
}

// enlarge gives t itself if it changes nothing. below says whether subtypes are wanted, or supertypes.
func (e *enlarger) enlarge(t *Type, below bool, fuel int) *Type {
	t = Resolve(t)
	if slices.ContainsFunc(e.open, func(outer *Type) bool { return sameNode(outer, t) }) {
		return t
	}
	e.open = append(e.open, t)
	defer func() { e.open = e.open[:len(e.open)-1] }()
	if expansion := e.Expand(t); expansion != t {
		if fuel > 0 {
			if larger := e.enlarge(expansion, below, fuel-1); larger != expansion {
				return larger
			}
		}
		return t
	}
	if t.Kind == Variant {
		return e.enlargeRow(t, below, fuel)
	}
	args, changed := slices.Clone(t.Args), false
	for i, arg := range t.Args {
		variance := MayPositive
		if t.Kind == Con {
			variance = t.Tycon.Decl().VarianceOf(i) & (MayPositive | MayNegative)
		} else if t.Kind == Arrow && i == 0 {
			variance = MayNegative
		}
		if variance == 0 {
			args[i] = e.NewUnknown()
		} else if variance != MayPositive|MayNegative {
			args[i] = e.enlarge(arg, below == (variance == MayPositive), fuel)
		}
		changed = changed || Resolve(args[i]) != Resolve(arg)
	}
	if !changed {
		return t
	}
	return e.compound(t.Kind, t.Tycon, t.detail, args)
}

func (e *enlarger) enlargeRow(t *Type, below bool, fuel int) *Type {
	row := t.Row()
	if !row.IsExact() {
		return t
	}
	for i := range row.Tags {
		tag := &row.Tags[i]
		if tag.Present = !below; !tag.Constant {
			tag.Args = []*Type{e.enlarge(tag.Args[0], below, fuel)}
		}
	}
	return e.NewVariant(Row{Tags: row.Tags, Closed: below})
}
