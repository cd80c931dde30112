package types

import "slices"

// Packages answers what only the module system knows about the types of first-class modules.
type Packages interface {
	// SamePackage reports whether two package constructors with the same Names have equivalent signatures.
	SamePackage(a, b *Tycon) bool
	// SubPackage reports whether one package type may be coerced to another, unifying what it must.
	SubPackage(from, to *Type) bool
}

// rich is the state of unification in a language with abbreviations, rows and equations.
type rich struct {
	packages   Packages
	compatible func(a, b *Tycon) bool
	apart      [][2]string // see KeepApart

	depth      int        // of unifyRich
	assumed    [][2]*Type // recursive types that the outermost unifyRich has begun to compare
	expansions int        // counts them, so that only nodes that are spelt alike are joined
	guarded    []*Type    // variants that age has put off, as the hole may occur in them
	unfolding  int        // the depth of ageExpansion

	refining  bool // unification may add equations
	since     Time // the start of the case whose pattern is refining
	equations []*Tycon
	relied    Time // of the youngest equation that unification has used
	instances map[*Type]*instance
	rigidity  int // names the types that refining makes
}

// Enrich makes the store heed declarations, labels, rows and equations. Either argument may be nil.
// compatible reports whether two Nominal constructors have such like declarations that they may be one.
func (s *Store) Enrich(packages Packages, compatible func(a, b *Tycon) bool) {
	s.rich = &rich{packages: packages, compatible: compatible, instances: map[*Type]*instance{}}
}

// unifyRich is the part of Unify for two types that are both known.
func (s *Store) unifyRich(a, b *Type) *Clash {
	r := s.rich
	if a.Kind == Con && b.Kind == Con && sameNode(a, b) {
		return nil
	}
	r.depth++
	s.checkDepth(r.depth)
	clash := s.unifyExpanded(a, b)
	if r.depth--; r.depth == 0 {
		r.assumed = r.assumed[:0]
	}
	return clash
}

// sameNode reports whether two resolved types are one node, or one constructor applied to the same nodes.
func sameNode(a, b *Type) bool {
	return a == b || a.Kind == Con && a.Tycon == b.Tycon &&
		slices.EqualFunc(a.Args, b.Args, func(a, b *Type) bool { return Resolve(a) == Resolve(b) })
}

// meet adds a pair to a list, and reports whether it was there.
func meet(met *[][2]*Type, a, b *Type) bool {
	for _, pair := range slices.Backward(*met) {
		if sameNode(Resolve(pair[0]), a) && sameNode(Resolve(pair[1]), b) {
			return true
		}
	}
	*met = append(*met, [2]*Type{a, b})
	return false
}

func (s *Store) unifyExpanded(givenA, givenB *Type) *Clash {
	r := s.rich
	a, b := s.Expand(givenA), s.Expand(givenB)
	a = s.Expand(a) // the constraints of b's abbreviation may have changed it
	if expanded := a != givenA || b != givenB; expanded || a.Kind == Variant {
		r.expansions++
		if len(a.Args) > 0 && meet(&r.assumed, givenA, givenB) {
			return nil
		}
		if expanded && len(r.equations) > 0 {
			if clash := s.noteEquation(givenA, givenB); clash != nil {
				return clash
			}
		}
	}
	switch {
	case a == b:
		return nil
	case a.Kind == Unknown || b.Kind == Unknown || a.Kind == Invalid || b.Kind == Invalid:
		return s.Unify(a, b)
	case a.Kind == Variant || b.Kind == Variant:
		if rowA, ok := s.RowOf(a); ok {
			if rowB, ok := s.RowOf(b); ok {
				return s.unifyRows(side{rowA, a, givenA}, side{rowB, b, givenB})
			}
		}
	case !r.refining && s.areEquivalentPackages(a, b):
		r.expansions++
		return nil
	case s.sameHead(a, b):
		if r.refining && a.Kind == Con {
			return s.refineArgs(a, b)
		}
		before := r.expansions
		clash := s.unifyArgs(a, b)
		if clash == nil && before == r.expansions && a.Tycon == b.Tycon && !a.tracked && !b.tracked && s.trace == nil {
			s.join(a, b)
		} else if clash == nil && len(a.Args) > 1 && len(r.assumed) < sharedLimit {
			r.assumed = append(r.assumed, [2]*Type{a, b})
		}
		return clash
	}
	if r.refining {
		r.expansions++
		return s.refine(a, b)
	}
	return &Clash{Reason: Different, A: a, B: b}
}

// areEquivalentPackages reports whether two package types that constrain different names are one, since the
// signature of each defines what only the other constrains.
func (s *Store) areEquivalentPackages(a, b *Type) bool {
	if a.Kind != Con || b.Kind != Con || a.Tycon == b.Tycon || s.rich.packages == nil {
		return false
	}
	p, q := a.Tycon.Decl().Package, b.Tycon.Decl().Package
	return p != nil && q != nil && !slices.Equal(p.Names, q.Names) && s.rich.packages.SubPackage(a, b) && s.rich.packages.SubPackage(b, a)
}

// sharedLimit bounds the pairs that are remembered only to save work.
const sharedLimit = 64

// sameHead reports whether two expanded types, which are not variants, differ at most in their arguments.
func (s *Store) sameHead(a, b *Type) bool {
	switch {
	case a.Kind != b.Kind || a.Kind == Var || len(a.Args) != len(b.Args):
		return false
	case a.Kind == Arrow:
		return a.ArrowLabel() == b.ArrowLabel()
	case a.Tycon == b.Tycon:
		return true
	}
	p, q := a.Tycon.Decl().Package, b.Tycon.Decl().Package
	return p != nil && q != nil && slices.Equal(p.Names, q.Names) && s.rich.packages != nil && s.rich.packages.SamePackage(a.Tycon, b.Tycon)
}

// ageRich is age, for types that may be cyclic through polymorphic variants.
func (s *Store) ageRich(t *Type, limit Time, hole *Type) *Clash {
	r := s.rich
	start, mark := len(r.guarded), s.newMark()
	clash := s.age(t, limit, hole, mark)
	for i := start; i < len(r.guarded) && clash == nil; i++ {
		clash = s.age(r.guarded[i], limit, nil, mark)
	}
	r.guarded = r.guarded[:start]
	return clash
}

// unfoldingLimit bounds how deeply abbreviations are expanded to keep a type from escaping.
const unfoldingLimit = 200

// ageExpansion deals with a clash in t by putting its expansion in its place, if it has one.
func (s *Store) ageExpansion(t *Type, limit Time, hole *Type, clash *Clash) *Clash {
	if s.rich == nil || t.Kind != Con || !t.Tycon.Decl().Abbreviates() || s.rich.unfolding > unfoldingLimit {
		return clash
	}
	expansion := s.ExpandOnce(t)
	if expansion == t {
		return clash
	}
	t.become(expansion)
	s.rich.unfolding++
	defer func() { s.rich.unfolding-- }()
	return s.age(expansion, limit, hole, s.newMark())
}

// Weaken ages to limit the unknowns of t that are not only in covariant places, so that a later Generalize
// obeys the relaxed value restriction.
func (s *Store) Weaken(t *Type, limit Time) {
	seen := map[*Type]bool{}
	var visit func(t *Type, weak bool)
	visit = func(t *Type, weak bool) {
		t = Resolve(t)
		if wasWeak, met := seen[t]; t.ground || met && (wasWeak || !weak) {
			return
		}
		if seen[t] = weak; t.Kind == Unknown && weak {
			t.time = min(t.time, limit)
		}
		for i, arg := range t.Args {
			switch t.Kind {
			case Arrow:
				visit(arg, weak || i == 0)
			case Con:
				if v := t.Tycon.Decl().VarianceOf(i); v != 0 {
					visit(arg, weak || v&MayWeak != 0)
				}
			default:
				visit(arg, weak)
			}
		}
	}
	if t = Resolve(t); !t.ground {
		visit(t, false)
	}
}

// Walk calls visit on each node of t once, resolved, and goes into those for which it gives true.
// visit may do anything.
func Walk(t *Type, visit func(*Type) bool) {
	var seen map[*Type]bool
	var walk func(t *Type)
	walk = func(t *Type) {
		if t = Resolve(t); seen[t] {
			return
		}
		if seen == nil {
			seen = map[*Type]bool{}
		}
		if seen[t] = true; visit(t) {
			for _, arg := range t.Args {
				walk(arg)
			}
		}
	}
	walk(t)
}

// IsGround reports whether a resolved type is known to hold no Unknown, Var or Local constructor.
func (t *Type) IsGround() bool { return t.ground }

// Unknowns gives the unknowns in t.
func Unknowns(t *Type) (unknowns []*Type) {
	if Resolve(t).ground {
		return nil
	}
	Walk(t, func(t *Type) bool {
		if t.Kind == Unknown {
			unknowns = append(unknowns, t)
		}
		return !t.ground
	})
	return unknowns
}
