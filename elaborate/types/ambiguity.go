package types

// A type that was inferred while an equation held, and was then unified with another by means of that
// equation, could as well have been the other. It is ambiguous outside the equation's scope:
//
//	let f (type a) (w : a witness) (x : a) = match w with Int -> if x > 0 then x else 0
//
// So while any equation holds, each unknown that is found gets a node of its own, which remembers both.

// instance is the history of a tracked node.
type instance struct {
	age    Time  // of the oldest unknown that stands for it
	since  Time  // of the youngest equation that it has relied on, or zero
	equals *Type // by that equation
}

// trackInstance gives what an unknown is to become in place of t.
func (s *Store) trackInstance(unknown, t *Type) *Type {
	if t = Resolve(t); t.tracked || s.rich.refining || t.Kind != Con && t.Kind != Record && t.Kind != Arrow {
		return t
	}
	own := s.compound(t.Kind, t.Tycon, t.detail, t.Args)
	own.tracked, own.ground = true, false
	s.rich.instances[own] = &instance{age: unknown.time}
	return own
}

// Untracked gives the type of a use of a variable of type t. What is learnt of it says nothing of other uses.
func (s *Store) Untracked(t *Type) *Type {
	if len(s.rich.equations) == 0 {
		return t
	}
	c := s.newCopier(nil)
	c.untrack = true
	return c.copy(t)
}

func (s *Store) ageInstance(t *Type, limit Time) *Clash {
	in := s.rich.instances[t]
	if in.age = min(in.age, limit); in.age < in.since {
		return &Clash{Reason: Ambiguous, A: t, B: in.equals}
	}
	return nil
}

// noteEquation is told of two types that are being unified after expansion.
func (s *Store) noteEquation(a, b *Type) *Clash {
	if s.rich.refining {
		return nil
	}
	since := s.equationBetween(a, b)
	s.rich.relied = max(s.rich.relied, since)
	for _, pair := range [2][2]*Type{{a, b}, {b, a}} {
		if in := s.rich.instances[pair[0]]; in != nil && since > in.since {
			in.since, in.equals = since, pair[1]
			if clash := s.ageInstance(pair[0], in.age); clash != nil {
				return clash
			}
		}
	}
	return nil
}

// equationBetween gives the time of the youngest equation that is needed to bring two types to one head, or zero.
func (s *Store) equationBetween(a, b *Type) Time {
	type step struct {
		t     *Type
		since Time
	}
	stepsOf := func(t *Type) (steps []step) {
		for since := Time(0); t != nil && len(steps) < expansionLimit; t = s.ExpandOnce(t) {
			if steps = append(steps, step{t, since}); t.Kind == Con && t.Tycon.declared != nil && t.Tycon.declared.equation != nil {
				since = max(since, t.Tycon.declared.equation.since)
			}
		}
		return steps
	}
	left, right := stepsOf(a), stepsOf(b)
	for _, x := range left {
		for _, y := range right {
			if x.t.Kind == Con && x.t.Tycon == y.t.Tycon {
				return max(x.since, y.since)
			}
		}
	}
	return max(left[len(left)-1].since, right[len(right)-1].since)
}
