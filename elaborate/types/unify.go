package types

import (
	"slices"

	"basalt/elaborate/coreml"
)

// Class is a set of types on which something is overloaded.
type Class uint8

// The classes.
const (
	Ints Class = 1 << iota
	Words
	Reals
	Chars
	Strings // vectors of Chars
	Others
)

func (tc *Tycon) class() Class {
	switch tc.Kind {
	case coreml.Int, coreml.IntInf:
		return Ints
	case coreml.Word:
		return Words
	case coreml.Real:
		return Reals
	case coreml.Char:
		return Chars
	case coreml.Vector:
		return Strings
	}
	return Others
}

// Reason says why two types do not unify.
type Reason uint8

// The reasons, with the parts of a Clash that each sets.
const (
	Different    Reason = iota + 1 // A and B
	Circular                       // A would be B, which holds it
	NoEquality                     // A does not admit equality
	Escapes                        // A, a variable or a constructed type, is younger than where it is wanted
	MissingField                   // the record A has no Label
	MissingTag                     // the variant A does not allow the tag Label, which B needs
	TagArguments                   // the variants A and B disagree on whether the tag Label has an argument
	NoCommonTag                    // the variants A and B
	FixedRow                       // the variant A must keep its row as it is, and B would change it
	SameHash                       // the variants A and B have tags that are kept apart, which Label names
	Ambiguous                      // A was found equal to B by an equation whose scope it would leave
)

// Clash is a failure of unification, at its innermost types.
type Clash struct {
	Reason Reason
	A, B   *Type
	Label  string
}

// Unify makes two types equal. If it fails, what it found before that stays found.
func (s *Store) Unify(a, b *Type) *Clash {
	a, b = Resolve(a), Resolve(b)
	switch {
	case a == b:
		return nil
	case b.Kind == Unknown:
		clash := s.bind(b, a)
		if clash != nil && clash.Reason == Different {
			clash.A, clash.B = clash.B, clash.A
		}
		return clash
	case a.Kind == Unknown:
		return s.bind(a, b)
	case a.Kind == Invalid || b.Kind == Invalid:
		s.Invalidate(a)
		s.Invalidate(b)
		if s.rich != nil {
			s.rich.expansions++ // what holds them is not to be joined, as it may be part of a declaration
		}
		return nil
	case s.rich != nil:
		return s.unifyRich(a, b)
	case b.Kind == Flex:
		return s.unifyFlex(b, a)
	case a.Kind == Flex:
		return s.unifyFlex(a, b)
	case a.Kind != b.Kind || a.Kind == Var || a.Tycon != b.Tycon || len(a.Args) != len(b.Args) ||
		a.detail != b.detail && !slices.Equal(a.Labels(), b.Labels()):
		return &Clash{Reason: Different, A: a, B: b}
	case s.trace != nil && s.trace.equal[[2]*Type{a, b}]:
		return nil
	}
	if clash := s.unifyArgs(a, b); clash != nil {
		return clash
	}
	s.join(a, b)
	return nil
}

func (s *Store) unifyArgs(a, b *Type) *Clash {
	for i, arg := range a.Args {
		if clash := s.Unify(arg, b.Args[i]); clash != nil {
			return clash
		}
	}
	return nil
}

// join makes one node of two that are equal, which keeps unification linear in types that share their parts.
func (s *Store) join(a, b *Type) {
	if a, b = Resolve(a), Resolve(b); s.trace != nil {
		s.trace.equal[[2]*Type{a, b}] = true
	} else if a != b && len(a.Args) > 0 {
		if b.ground && !a.ground {
			a, b = b, a
		}
		b.become(a)
	}
}

// Invalidate makes Invalid of the unknowns in t, so that one error does not cause more.
func (s *Store) Invalidate(t *Type) { s.invalidate(t, s.newMark()) }

func (s *Store) invalidate(t *Type, mark uint32) {
	if t = Resolve(t); t.ground || t.mark == mark {
		return
	}
	if t.mark = mark; t.Kind == Unknown {
		t.become(s.Invalid)
	}
	for _, arg := range t.Args {
		s.invalidate(arg, mark)
	}
}

func (s *Store) bind(unknown, t *Type) *Clash {
	if t.Kind == Unknown {
		if s.trace != nil && sameForm(unknown, t) {
			s.traceBinding(unknown, t)
		}
		return merge(unknown, t)
	}
	if unknown.Class != 0 && !s.constrain(t, unknown.Class) {
		return &Clash{Reason: Different, A: unknown, B: t}
	}
	if clash := s.admit(unknown, t); clash != nil {
		if clash.Reason == Circular && s.Expand(t) == unknown {
			return nil
		}
		return clash
	}
	if s.trace != nil {
		t = s.traceBinding(unknown, t)
	}
	if s.rich != nil && len(s.rich.equations) > 0 {
		t = s.trackInstance(unknown, t)
	}
	unknown.become(t)
	return nil
}

// admit checks that an Unknown or Flex may stand for t, and passes its age and equality on to t.
func (s *Store) admit(hole, t *Type) *Clash {
	if clash := s.ageAll(t, hole.time, hole); clash != nil {
		if clash.Reason == Circular {
			clash.B = t
		}
		return clash
	}
	s.checkDepth(int(t.height))
	if hole.Equality {
		return s.requireEquality(t, s.newMark())
	}
	return nil
}

func merge(from, to *Type) *Clash {
	class := from.Class | to.Class
	if from.Class != 0 && to.Class != 0 {
		if class = from.Class & to.Class; class == 0 {
			return &Clash{Reason: Different, A: from, B: to}
		}
	}
	equality := from.Equality || to.Equality
	if equality && class == Reals {
		return &Clash{Reason: NoEquality, A: &Type{Kind: Unknown, Class: Reals}}
	}
	if equality {
		class &^= Reals
	}
	to.Class, to.Equality, to.time = class, equality, min(from.time, to.time)
	from.become(to)
	return nil
}

func (s *Store) constrain(t *Type, class Class) bool {
	switch {
	case t.Kind == Invalid || class&Others != 0:
		return true
	case t.Kind != Con || t.Tycon.class()&class == 0:
		return false
	}
	return t.Tycon.Kind != coreml.Vector || s.Unify(t.Args[0], s.NewOverloaded(Chars)) == nil
}

// Confine checks that t mentions no variable or constructor younger than limit, and ages its unknowns.
func (s *Store) Confine(t *Type, limit Time) *Clash { return s.ageAll(t, limit, nil) }

// ageAll also checks that hole, unless it is nil, occurs in t only inside polymorphic variants.
func (s *Store) ageAll(t *Type, limit Time, hole *Type) *Clash {
	if s.rich != nil {
		return s.ageRich(t, limit, hole)
	}
	return s.age(t, limit, hole, s.newMark())
}

func (s *Store) age(t *Type, limit Time, hole *Type, mark uint32) *Clash {
	if t = Resolve(t); t.ground && t.time <= limit || t.mark == mark {
		return nil
	}
	switch {
	case t == hole:
		return &Clash{Reason: Circular, A: hole}
	case t.Kind == Var && t.time > limit, t.Kind == Con && t.Tycon.Time > limit:
		return s.ageExpansion(t, limit, hole, &Clash{Reason: Escapes, A: t})
	case t.Kind == Variant && hole != nil:
		s.rich.guarded = append(s.rich.guarded, t)
		return nil
	case t.tracked:
		if clash := s.ageInstance(t, limit); clash != nil {
			return clash
		}
	}
	t.mark = mark
	for _, arg := range t.Args {
		if clash := s.age(arg, limit, hole, mark); clash != nil {
			t.mark = 0
			return s.ageExpansion(t, limit, hole, clash)
		}
	}
	switch t.Kind {
	case Unknown, Flex:
		t.time = min(t.time, limit)
	case Con, Record, Arrow:
		t.summarize()
	}
	return nil
}

func (s *Store) requireEquality(t *Type, mark uint32) *Clash {
	if t = Resolve(t); t.mark == mark || t.Equality || t.Kind == Con && t.Tycon.Equality == Always {
		return nil
	}
	t.mark = mark
	if t.Kind == Var || t.Kind == Arrow || t.Kind == Con && t.Tycon.Equality == Never || t.Class == Reals {
		return &Clash{Reason: NoEquality, A: t}
	}
	for _, arg := range t.Args {
		if clash := s.requireEquality(arg, mark); clash != nil {
			return clash
		}
	}
	if t.Kind == Unknown || t.Kind == Flex {
		t.Equality, t.Class = true, t.Class&^Reals
	}
	return nil
}

// MayUnify reports whether two types agree wherever both are known. It changes neither.
func MayUnify(a, b *Type) bool { return mayUnify(a, b, map[[2]*Type]bool{}) }

// mayUnify skips the pairs that it has met, since shared types are exponential as trees.
func mayUnify(a, b *Type, met map[[2]*Type]bool) bool {
	a, b = Resolve(a), Resolve(b)
	if b.Kind == Unknown {
		a, b = b, a
	}
	switch {
	case a.Kind == Unknown && a.Class != 0 && a.Class&Others == 0 && b.Kind != Unknown:
		return b.Kind == Con && b.Tycon.class()&a.Class != 0
	case a == b || a.Kind == Unknown || a.Kind == Invalid || b.Kind == Invalid || a.Kind == Flex || b.Kind == Flex:
		return true
	case met[[2]*Type{a, b}]:
		return true
	case len(a.Args) > 1:
		met[[2]*Type{a, b}] = true
	}
	return a.Kind == b.Kind && a.Kind != Var && a.Tycon == b.Tycon &&
		slices.Equal(a.Labels(), b.Labels()) && slices.EqualFunc(a.Args, b.Args, func(a, b *Type) bool { return mayUnify(a, b, met) })
}
