package types

import "slices"

// side is one of two variants that are being unified.
type side struct {
	Row
	node  *Type // expanded
	given *Type // perhaps an abbreviation
}

// unifyRows intersects the tags that two variants allow, and unites those that they have.
func (s *Store) unifyRows(a, b side) *Clash {
	if !a.IsFlexible() && !b.IsFlexible() && !sameNode(a.More, b.More) {
		if s.rich.refining && s.mayEqualRows(a.Row, b.Row, new([][2]*Type)) {
			return s.refineRows(a, b)
		}
		if _, _, clash := mergeRows(a, b); clash != nil {
			return clash
		}
		return &Clash{Reason: Different, A: a.node, B: b.node}
	}
	merged, equal, clash := mergeRows(a, b)
	if clash != nil {
		if s.rich.refining && s.mayEqualRows(a.Row, b.Row, new([][2]*Type)) {
			return s.refineRows(a, b)
		}
		return clash
	}
	if first, second, found := s.Collision(merged); found {
		return &Clash{Reason: SameHash, A: a.node, B: b.node, Label: first + " and `" + second}
	}
	// A flexible variant becomes the other for good, so they must not be equal only for the time being.
	oldest, relied := s.now, s.rich.relied
	for _, each := range [2]side{a, b} {
		if each.IsFlexible() {
			oldest = min(oldest, each.More.time)
		}
	}
	defer func() { s.rich.relied = max(s.rich.relied, relied) }()
	s.rich.relied = 0
	switch {
	case a.IsFlexible() && b.IsFlexible():
		clash = s.mergeFlexible(a, b, merged)
	case a.IsFlexible():
		clash = s.fixRow(a, b)
	case b.IsFlexible():
		clash = s.fixRow(b, a)
	}
	for i := 0; i < len(equal) && clash == nil; i++ {
		if clash = s.Unify(equal[i][0], equal[i][1]); clash == nil && s.rich.relied > oldest {
			clash = &Clash{Reason: Ambiguous, A: Resolve(equal[i][0]), B: Resolve(equal[i][1])}
		}
	}
	return clash
}

func (s *Store) mergeFlexible(a, b side, merged Row) *Clash {
	limit := min(a.More.time, b.More.time)
	for _, side := range [2]side{a, b} {
		if side.More.time > limit {
			if clash := s.Confine(side.node, limit); clash != nil {
				return clash
			}
		}
	}
	if a.More != b.More {
		b.More.become(a.More)
	}
	s.Reshape(a.node, merged)
	b.node.become(a.node)
	return nil
}

// fixRow makes a flexible variant stand for one that is not, by its abbreviation if it can.
func (s *Store) fixRow(flexible, fixed side) *Clash {
	target := fixed.given
	Walk(target, func(t *Type) bool {
		if t == flexible.node {
			target = fixed.node
		}
		return t.Kind != Variant && !t.ground
	})
	if clash := s.ageAll(target, flexible.More.time, flexible.node); clash != nil {
		clash.B = target
		return clash
	}
	if fixed.More.Kind == Var {
		flexible.More.become(fixed.More)
	} else {
		flexible.More.become(s.Unit)
	}
	flexible.node.become(target)
	return nil
}

// mergeRows gives the row that has the bounds of both, if the pairs of types in equal can be unified.
func mergeRows(a, b side) (merged Row, equal [][2]*Type, clash *Clash) {
	merged.Closed = a.Closed || b.Closed
	only := func(tag Tag, has, lacks side) {
		switch {
		case clash != nil:
		case !lacks.Closed && lacks.IsFlexible():
			merged.Tags = append(merged.Tags, tag)
		case tag.Present || tag.Matched || !has.IsFlexible():
			clash = &Clash{Reason: MissingTag, A: lacks.node, B: has.node, Label: tag.Name}
		}
	}
	for left, right := a.Tags, b.Tags; clash == nil && len(left)+len(right) > 0; {
		switch {
		case len(right) == 0 || len(left) > 0 && left[0].Name < right[0].Name:
			only(left[0], a, b)
			left = left[1:]
		case len(left) == 0 || right[0].Name < left[0].Name:
			only(right[0], b, a)
			right = right[1:]
		default:
			var tag Tag
			tag, equal, clash = mergeTags(left[0], right[0], a, b, equal)
			merged.Tags, left, right = append(merged.Tags, tag), left[1:], right[1:]
		}
	}
	switch {
	case clash != nil:
	case !a.IsFlexible() && a.Closed != merged.Closed:
		clash = &Clash{Reason: FixedRow, A: a.node, B: b.node}
	case !b.IsFlexible() && b.Closed != merged.Closed:
		clash = &Clash{Reason: FixedRow, A: b.node, B: a.node}
	case merged.Closed && len(merged.Tags) == 0 && len(a.Tags) > 0 && len(b.Tags) > 0:
		clash = &Clash{Reason: NoCommonTag, A: a.node, B: b.node}
	}
	return merged, equal, clash
}

func mergeTags(x, y Tag, a, b side, equal [][2]*Type) (Tag, [][2]*Type, *Clash) {
	tag := Tag{Name: x.Name, Present: x.Present || y.Present, Constant: x.Constant || y.Constant, Matched: x.Matched || y.Matched}
	fixedA, fixedB := !a.IsFlexible(), !b.IsFlexible()
	switch {
	case tag.Present && !x.Present && fixedA:
		return tag, nil, &Clash{Reason: FixedRow, A: a.node, B: b.node, Label: x.Name}
	case tag.Present && !y.Present && fixedB:
		return tag, nil, &Clash{Reason: FixedRow, A: b.node, B: a.node, Label: x.Name}
	case !tag.Present && !tag.Matched && !fixedA && !fixedB:
		tag.Args = x.Args
		for _, arg := range y.Args {
			if !slices.ContainsFunc(tag.Args, func(other *Type) bool { return sameNode(Resolve(arg), Resolve(other)) }) {
				tag.Args = append(slices.Clip(tag.Args), arg)
			}
		}
		return tag, equal, nil
	case !tag.Present && (fixedA || fixedB) && x.Constant == y.Constant && len(x.Args) == len(y.Args):
		for i, arg := range x.Args {
			equal = append(equal, [2]*Type{arg, y.Args[i]})
		}
		return tag, equal, nil
	case tag.Constant && len(x.Args)+len(y.Args) > 0:
		return tag, nil, &Clash{Reason: TagArguments, A: a.node, B: b.node, Label: x.Name}
	}
	if tag.Matched = tag.Matched && !tag.Present; !tag.Constant {
		tag.Args = x.Args[:1]
		for _, arg := range y.Args {
			equal = append(equal, [2]*Type{x.Args[0], arg})
		}
		for _, arg := range x.Args[1:] {
			equal = append(equal, [2]*Type{arg, y.Args[0]})
		}
	}
	return tag, equal, nil
}
