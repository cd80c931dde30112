package types

import (
	"slices"
	"strconv"

	"basalt/internal/source"
)

// equation is what a Local constructor is equal to within one case of a match.
type equation struct {
	equal *Type
	since Time // unknowns older than this are outside the case
}

// NewLocal gives a type without parameters that is abstract from a time on, until an equation refines it.
func (s *Store) NewLocal(name string, span source.Span, since Time) *Tycon {
	tc := &Tycon{Name: name, Span: span, Time: since, Local: true}
	tc.Declare(&Decl{})
	return tc
}

// Release makes a Local constructor stand for a new unknown in all the types that mention it, and gives that.
func (s *Store) Release(tc *Tycon) *Type {
	unknown := s.NewUnknownAt(s.now, tc.Name)
	s.Define(tc, &Function{body: unknown})
	return unknown
}

// Equations counts the equations that hold.
func (s *Store) Equations() int { return len(s.rich.equations) }

// Assumption is some equations that have been set aside.
type Assumption struct {
	tycons    []*Tycon
	equations []*equation
}

// Retract drops all but the first count equations, and gives those that it dropped.
func (s *Store) Retract(count int) (dropped Assumption) {
	for _, tc := range s.rich.equations[count:] {
		dropped.tycons, dropped.equations = append(dropped.tycons, tc), append(dropped.equations, tc.declared.equation)
		tc.declared.equation = nil
	}
	s.rich.equations = s.rich.equations[:count]
	return dropped
}

// Assume makes retracted equations hold again.
func (s *Store) Assume(a Assumption) {
	for i, tc := range a.tycons {
		tc.declared.equation = a.equations[i]
	}
	s.rich.equations = append(s.rich.equations, a.tycons...)
}

// Refine is Unify for the type that a GADT's constructor makes and the type of the value that it matches.
// It gives equations to abstract types, and fails only if the two can never be equal.
func (s *Store) Refine(a, b *Type, since Time) *Clash {
	s.rich.refining, s.rich.since = true, since
	defer func() { s.rich.refining = false }()
	return s.Unify(a, b)
}

// IsCertain reports whether a clash of Refine shows that two types differ, whatever their variables stand for.
func (c *Clash) IsCertain() bool {
	return c.Reason != Escapes && c.Reason != Ambiguous && c.A.Kind != Var && (c.B == nil || c.B.Kind != Var)
}

// isRefinable reports whether an expanded type may be given an equation.
func isRefinable(t *Type) bool {
	if t.Kind != Con || len(t.Args) > 0 {
		return false
	}
	d := t.Tycon.Decl()
	return t.Tycon.Local || d.Manifest == nil && !d.Nominal && !t.Tycon.Distinct && d.Package == nil
}

// refine deals with two expanded types whose heads differ.
func (s *Store) refine(a, b *Type) *Clash {
	if a.Kind == Var || b.Kind == Var {
		return &Clash{Reason: Different, A: a, B: b}
	}
	if isRefinable(b) && (!isRefinable(a) || b.Tycon.Time > a.Tycon.Time) {
		a, b = b, a
	}
	if !isRefinable(a) && !s.MayEqual(a, b) {
		return &Clash{Reason: Different, A: a, B: b}
	}
	for _, t := range [2]*Type{a, b} {
		if clash := s.rigidify(t); clash != nil {
			return clash
		}
	}
	if isRefinable(a) && !s.mentions(b, a.Tycon) {
		s.equate(a.Tycon, b)
	}
	return nil
}

func (s *Store) equate(tc *Tycon, t *Type) {
	s.rich.equations = append(s.rich.equations, tc)
	tc.declared.equation = &equation{equal: s.Untracked(t), since: s.rich.since}
}

// refineRows deals with variants that may be equal, though their rows are not known to be.
func (s *Store) refineRows(a, b side) *Clash {
	if a.node.Kind == Con && (b.node.Kind != Con || a.node.Tycon.Time > b.node.Tycon.Time) {
		a, b = b, a
	}
	for _, t := range [2]*Type{a.node, b.node} {
		if clash := s.rigidify(t); clash != nil {
			return clash
		}
	}
	if b.node.Kind == Con && b.node.Tycon.Local && !s.mentions(a.node, b.node.Tycon) {
		s.equate(b.node.Tycon, a.node)
	}
	return nil
}

// refineArgs learns only from the arguments that a constructor is injective in.
func (s *Store) refineArgs(a, b *Type) *Clash {
	for i, arg := range a.Args {
		if a.Tycon.Distinct || a.Tycon.Decl().VarianceOf(i)&Injective != 0 {
			if clash := s.Unify(arg, b.Args[i]); clash != nil {
				return clash
			}
			continue
		}
		s.rich.expansions++
		for _, t := range [2]*Type{arg, b.Args[i]} {
			if clash := s.rigidify(t); clash != nil {
				return clash
			}
		}
	}
	return nil
}

// rigidify makes a new Local type of each unknown in t, since what an equation mentions is not to be chosen.
func (s *Store) rigidify(t *Type) (clash *Clash) {
	Walk(t, func(t *Type) bool {
		unknown := t
		if t.Kind == Variant {
			unknown = Resolve(t.Args[0])
		}
		if unknown.Kind != Unknown || clash != nil {
			return !t.ground
		}
		local := s.NewLocal("$"+strconv.Itoa(s.rich.rigidity), source.Span{}, s.rich.since)
		if s.rich.rigidity++; unknown.time < s.rich.since {
			clash = &Clash{Reason: Escapes, A: s.Con(local)}
			return false
		}
		if t.Kind == Variant {
			row := t.Row()
			row.More = s.NewVar("", false)
			local.Declare(&Decl{Manifest: s.NewVariant(row), Private: true})
			unknown.become(s.Unit)
		}
		t.become(s.Con(local))
		return true
	})
	return clash
}

// mentions reports whether t, once expanded, holds a constructor outside its polymorphic variants.
func (s *Store) mentions(t *Type, tc *Tycon) (found bool) {
	var visit func(t *Type) bool
	visit = func(t *Type) bool {
		if found = found || t.Tycon == tc; found || t.Kind == Variant {
			return false
		}
		if expansion := s.Expand(t); expansion != t {
			Walk(expansion, visit)
			return false
		}
		if t.Kind == Con && !t.Tycon.Decl().Nominal { // it may take a variant apart, so none guards what is in it
			Walk(t, func(part *Type) bool { found = found || part.Tycon == tc; return !found })
		}
		return true
	}
	Walk(t, visit)
	return found
}

// MayEqual reports whether two types could turn out to be equal, if all that is abstract were known.
func (s *Store) MayEqual(a, b *Type) bool { return s.mayEqual(a, b, new([][2]*Type)) }

func (s *Store) mayEqual(a, b *Type, met *[][2]*Type) bool {
	if a, b = Resolve(a), Resolve(b); sameNode(a, b) || meet(met, a, b) {
		return true
	}
	a, b = s.Reveal(a), s.Reveal(b)
	isOpen := func(t *Type) bool {
		return t.Kind == Unknown || t.Kind == Var || t.Kind == Invalid || t.Kind == Con && !t.Tycon.Distinct && !t.Tycon.Decl().Nominal && t.Tycon.Decl().Package == nil
	}
	switch {
	case a.Kind == Con && a.Tycon == b.Tycon:
	case isOpen(a) || isOpen(b):
		return true
	case a.Kind != b.Kind:
		return false
	case a.Kind == Variant:
		return s.mayEqualRows(a.Row(), b.Row(), met)
	case a.Kind == Con && (a.Tycon.Distinct || b.Tycon.Distinct):
		return false
	case a.Kind == Con && a.Tycon.Decl().Package != nil:
		return b.Tycon.Decl().Package != nil
	case len(a.Args) != len(b.Args):
		return false
	case a.Kind == Arrow && a.ArrowLabel() != b.ArrowLabel() && (a.ArrowLabel().Optional || b.ArrowLabel().Optional):
		return false
	case a.Kind == Con && (b.Tycon.Decl().Package != nil || s.rich.compatible != nil && !s.rich.compatible(a.Tycon, b.Tycon)):
		return false
	}
	for i, arg := range a.Args {
		if (a.Kind != Con || a.Tycon.Decl().VarianceOf(i)&Injective != 0) && !s.mayEqual(arg, b.Args[i], met) {
			return false
		}
	}
	return true
}

func (s *Store) mayEqualRows(a, b Row, met *[][2]*Type) bool {
	refuses := func(row, other Row) bool {
		return slices.ContainsFunc(other.Tags, func(tag Tag) bool {
			own := row.Find(tag.Name)
			switch {
			case !tag.Present:
				return false
			case own == nil:
				return row.Closed
			}
			return own.Constant != tag.Constant || tag.Constant && len(own.Args) > 0 ||
				slices.ContainsFunc(own.Args, func(arg *Type) bool { return !s.mayEqual(arg, tag.Args[0], met) })
		})
	}
	return !refuses(a, b) && !refuses(b, a)
}
