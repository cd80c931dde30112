package types

import "slices"

// Binder is the type variables that a declaration generalizes. All that it binds share it.
type Binder struct {
	Vars []*Type

	// A Flex may be generalized before its labels are known. It is then one of open, until
	// Solver.Settle gives each field that it lacked a new variable, and lists their labels in added.
	open  []*Type
	added [][]string
}

// NewBinder gives the binder of vars, which is nil if there are none.
func NewBinder(vars []*Type) *Binder {
	if len(vars) == 0 {
		return nil
	}
	return &Binder{Vars: vars}
}

// Scheme is a type that may be polymorphic.
type Scheme struct {
	Binder *Binder // nil if it is not
	Body   *Type
}

// Instance is the types at which a scheme is used.
type Instance struct {
	binder  *Binder
	args    []*Type
	records []*Type // one for each of the binder's open records
}

// Args gives a type for each variable of the scheme. If a flexible record was generalized, the
// list is complete only after Solver.Settle.
func (in Instance) Args() []*Type {
	if in.records == nil {
		return in.args
	}
	args := slices.Clip(in.args)
	for i, labels := range in.binder.added {
		record := Resolve(in.records[i])
		for _, label := range labels {
			index, _ := record.FieldIndex(label)
			args = append(args, record.Args[index])
		}
	}
	return args
}

// IsAt reports whether the instance is at exactly the variables of a binder, in order.
func (in Instance) IsAt(binder *Binder) bool {
	if binder == nil || in.binder == nil {
		return binder == in.binder
	}
	return in.records == nil && slices.EqualFunc(in.args, binder.Vars, func(arg, v *Type) bool { return Resolve(arg) == v })
}

// Instantiate gives a scheme's body over new unknowns.
func (s *Solver) Instantiate(scheme Scheme) (*Type, Instance) {
	binder := scheme.Binder
	if binder == nil {
		return scheme.Body, Instance{}
	}
	c, in := s.newCopier(nil), Instance{binder: binder, args: s.Slice(len(binder.Vars))}
	for i, v := range binder.Vars {
		in.args[i] = s.NewUnknown()
		in.args[i].Equality, in.args[i].Class = v.Equality, v.Class
		c.replace(v, in.args[i])
	}
	for _, record := range binder.open {
		fresh := s.flex(record.detail, slices.Clone(record.Args))
		fresh.Equality = record.Equality
		in.records = append(in.records, fresh)
		c.replace(record, fresh)
	}
	for _, record := range in.records {
		for i, field := range record.Args {
			record.Args[i] = c.copy(field)
		}
	}
	return c.copy(scheme.Body), in
}

// Generalize binds the variables, and the unknowns but for overloaded ones, that occur in types and
// were made at start or later.
func (s *Solver) Generalize(start Time, types ...*Type) *Binder {
	g := generalizer{start: start, mark: s.newMark()}
	for _, t := range types {
		g.visit(t)
	}
	if g.open == nil {
		return NewBinder(g.vars)
	}
	binder := &Binder{Vars: g.vars, open: g.open}
	s.binders = append(s.binders, binder)
	return binder
}

// HasUnknownSince reports whether t has an unknown that was made at start or later.
func (s *Store) HasUnknownSince(t *Type, start Time) bool {
	return hasUnknownSince(t, start, s.newMark())
}

func hasUnknownSince(t *Type, start Time, mark uint32) bool {
	if t = Resolve(t); t.ground || t.mark == mark {
		return false
	}
	t.mark = mark
	return t.Kind == Unknown && t.time >= start || slices.ContainsFunc(t.Args, func(arg *Type) bool { return hasUnknownSince(arg, start, mark) })
}

// Narrow gives the part of a binder, generalized at start, that one of its types mentions.
func (s *Solver) Narrow(binder *Binder, start Time, t *Type) *Binder {
	if binder == nil || binder.open != nil {
		return binder
	}
	return s.Generalize(start, t)
}

type generalizer struct {
	start      Time
	mark       uint32
	vars, open []*Type
}

func (g *generalizer) visit(t *Type) {
	if t = Resolve(t); t.ground || t.mark == g.mark {
		return
	}
	t.mark = g.mark
	switch t.Kind {
	case Unknown, Var:
		if t.time >= g.start && t.Class == 0 {
			t.Kind = Var
			g.vars = append(g.vars, t)
		}
	case Flex:
		if t.time < g.start {
			return
		}
		g.open = append(g.open, t)
		fallthrough
	default:
		for _, arg := range t.Args {
			g.visit(arg)
		}
		if t.Kind != Flex && t.Kind != Variant {
			t.summarize()
		}
	}
}

// Retire makes unit of a variable that its declaration did not generalize, as no bound type mentions it.
func (s *Store) Retire(v *Type, binder *Binder) {
	if binder == nil || !slices.Contains(binder.Vars, v) {
		v.become(s.Unit)
	}
}

// copier copies the parts of types in which something is replaced, and keeps their sharing.
type copier struct {
	store       *Store
	mark        uint32
	realization *Realization
	depth       int
	untrack     bool            // see Untracked
	freshVars   bool            // each Var that is not replaced becomes a new unknown
	rows        map[*Type]*Type // the copy of the variant that has each row variable
}

func (s *Store) newCopier(r *Realization) copier {
	return copier{store: s, mark: s.newMark(), realization: r}
}

func (c *copier) replace(old, replacement *Type) { old.mark, old.target = c.mark, replacement }

func (c *copier) copy(t *Type) *Type {
	t = Resolve(t)
	r := c.realization
	switch {
	case t.ground && r == nil:
		return t
	case t.mark == c.mark:
		return t.target
	case t.Kind == Unknown && r != nil && r.group.Undetermined != nil:
		if tycon := r.group.Undetermined(t.time, t.Equality); tycon != nil {
			t.become(c.store.Con(tycon))
			return c.copy(t)
		}
		return t
	case t.Kind == Variant:
		return c.copyVariant(t)
	case t.Kind == Var && c.freshVars:
		c.replace(t, c.store.NewUnknown())
		return t.target
	case t.Kind != Con && t.Kind != Record && t.Kind != Arrow:
		return t
	}
	c.depth++
	c.store.checkDepth(c.depth)
	args, changed := t.Args, false
	for i, arg := range t.Args {
		copied := c.copy(arg)
		if !changed && copied != Resolve(arg) {
			args, changed = c.store.Slice(len(args)), true
			copy(args, t.Args)
		}
		if changed {
			args[i] = copied
		}
	}
	c.depth--
	result := t
	if r != nil && t.Kind == Con && t.Tycon.group == r.group {
		result = c.store.Apply(r.Of(t.Tycon), args)
	} else if changed || c.untrack && t.tracked {
		result = c.store.compound(t.Kind, t.Tycon, t.detail, args)
		if c.store.trace != nil {
			c.traceCopy(t, result)
		}
	}
	c.replace(t, result)
	return result
}
