package types

import (
	"slices"
	"strings"
)

// Tag is one case of a polymorphic variant.
type Tag struct {
	Name    string
	Present bool // or else only allowed
	// A Present tag is Constant or has one of Args. One that is only allowed may have a conjunction of both.
	Constant bool
	Args     []*Type
	Matched  bool // a pattern that is being checked names it, so its Args are unified and never conjoined
}

// Row is the contents of a Variant. A Variant whose More is an Unknown is itself an unknown, with bounds:
// no other node has that More, and unification puts another node in its place.
type Row struct {
	Tags   []Tag // sorted by name
	Closed bool  // no other tags are allowed
	More   *Type // the row variable, an Unknown or a Var; or Unit if the row is exact; or the type with a private row
}

// rowShape is a Row without its types, which are the node's Args: first More, then those of each tag.
type rowShape struct {
	tags   []Tag // the length of each Args counts
	closed bool
}

// IsExact reports whether the row has just its tags, all present.
func (r Row) IsExact() bool {
	return r.Closed && !slices.ContainsFunc(r.Tags, func(tag Tag) bool { return !tag.Present })
}

// IsFlexible reports whether unification may still change the row.
func (r Row) IsFlexible() bool { return r.More.Kind == Unknown }

// Find gives the tag of a name, or nil.
func (r Row) Find(name string) *Tag {
	if i, found := slices.BinarySearchFunc(r.Tags, name, func(tag Tag, name string) int { return strings.Compare(tag.Name, name) }); found {
		return &r.Tags[i]
	}
	return nil
}

// NewVariant gives the type of a row, whose tags it sorts and keeps. A nil More stands for a new unknown.
func (s *Store) NewVariant(row Row) *Type {
	slices.SortStableFunc(row.Tags, func(a, b Tag) int { return strings.Compare(a.Name, b.Name) })
	if row.IsExact() {
		row.More = s.Unit
	} else if row.More == nil {
		row.More = s.NewUnknown()
	}
	args := []*Type{row.More}
	for _, tag := range row.Tags {
		args = append(args, tag.Args...)
	}
	s.Spend(len(row.Tags) / 4)
	return s.compound(Variant, nil, &detail{row: &rowShape{tags: row.Tags, closed: row.Closed}}, args)
}

// Row gives the contents of a resolved Variant. Its Tags are the caller's to change, but not their Args.
func (t *Type) Row() Row {
	for t.detail == nil { // it was reshaped since, as expanding an abbreviation with constraints can do
		t = t.target
	}
	row := Row{Tags: slices.Clone(t.detail.row.tags), Closed: t.detail.row.closed, More: Resolve(t.Args[0])}
	args := t.Args[1:]
	for i := range row.Tags {
		n := len(row.Tags[i].Args)
		row.Tags[i].Args, args = args[:n:n], args[n:]
	}
	return row
}

// IsFlexibleVariant reports whether a resolved type is a Variant whose row IsFlexible.
func (t *Type) IsFlexibleVariant() bool {
	return t.Kind == Variant && Resolve(t.Args[0]).Kind == Unknown
}

// PresentTag reports whether t abbreviates a variant that surely has a tag, and gives its argument if it takes one.
// It ignores local equations, which only Unify may rely on.
func (s *Store) PresentTag(t *Type, name string) (arg *Type, present bool) {
	if t = Resolve(t); len(s.rich.equations) == 0 {
		t = s.Expand(t)
	}
	if t.Kind != Variant {
		return nil, false
	}
	at := 1
	for _, tag := range t.detail.row.tags {
		if tag.Name == name && tag.Present {
			if !tag.Constant {
				arg = t.Args[at]
			}
			return arg, true
		}
		at += len(tag.Args)
	}
	return nil, false
}

// RowOf gives the row of a type that expands to a Variant or has a private row.
func (s *Store) RowOf(t *Type) (Row, bool) {
	switch t = s.Expand(t); {
	case t.Kind == Variant:
		return t.Row(), true
	case t.Kind == Con && t.Tycon.Decl().IsPrivateRow():
		d := t.Tycon.Decl()
		row := Resolve(s.At(d, t.Args, d.Manifest)).Row()
		row.More = t
		return row, true
	}
	return Row{}, false
}

// Reshape puts other bounds on a resolved, flexible Variant. Their types must be no younger than it is.
func (s *Store) Reshape(t *Type, row Row) {
	row.More = Resolve(t.Args[0])
	if row.IsExact() {
		row.More.become(s.Unit)
	}
	t.become(s.NewVariant(row))
	t.Args, t.detail = []*Type{t.Args[0]}, nil // or a variant that grows tag by tag keeps all its earlier rows
}

// makeExact gives a flexible variant all its tags and no others, and reports whether no conjunction prevents that.
func (s *Store) makeExact(t *Type) bool {
	row := t.Row()
	for i, tag := range row.Tags {
		if len(tag.Args) > 1 || tag.Constant && len(tag.Args) > 0 {
			return false
		}
		row.Tags[i].Present = true
	}
	row.Closed = true
	s.Reshape(t, row)
	return true
}

// KeepApart forbids any variant to have both of two tags, which have the same hash.
func (s *Store) KeepApart(a, b string) { s.rich.apart = append(s.rich.apart, [2]string{a, b}) }

// Collision finds two tags of a row that are to be kept apart.
func (s *Store) Collision(row Row) (a, b string, found bool) {
	for _, pair := range s.rich.apart {
		if row.Find(pair[0]) != nil && row.Find(pair[1]) != nil {
			return pair[0], pair[1], true
		}
	}
	return "", "", false
}
