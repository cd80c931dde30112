package types

import "slices"

// Copier copies several types with the same replacements for their variables. It marks the nodes that it
// meets, so nothing else may be done with the store between its calls.
type Copier struct{ copier }

// NewCopier gives a copier that changes only what it is told to Replace.
func (s *Store) NewCopier() Copier { return Copier{s.newCopier(nil)} }

// NewInstance gives a copier that puts a new unknown for each Var that it is not told to Replace.
func (s *Store) NewInstance() Copier {
	c := s.newCopier(nil)
	c.freshVars = true
	return Copier{c}
}

// Replace says what to put for a variable.
func (c *Copier) Replace(v, replacement *Type) { c.replace(Resolve(v), replacement) }

// Type copies a type.
func (c *Copier) Type(t *Type) *Type { return c.copy(t) }

// Types copies some types.
func (c *Copier) Types(types []*Type) []*Type {
	copies := c.store.Slice(len(types))
	for i, t := range types {
		copies[i] = c.copy(t)
	}
	return copies
}

// copyVariant makes its node before its parts, which may lead back to it.
func (c *copier) copyVariant(t *Type) *Type {
	more := c.copy(t.Args[0])
	if more.Kind == Unknown && more == Resolve(t.Args[0]) {
		return t // nothing in it is younger than its row variable
	}
	if known := c.rows[more]; known != nil {
		return known
	}
	result := c.store.variantLike(t, more)
	if c.replace(t, result); more.Kind == Unknown {
		if c.rows == nil {
			c.rows = map[*Type]*Type{}
		}
		c.rows[more] = result
	}
	for i, arg := range t.Args[1:] {
		result.Args[i+1] = c.copy(arg)
	}
	return result
}

// variantLike gives a variant with the tags of t, whose arguments are yet to be set.
func (s *Store) variantLike(t, more *Type) *Type {
	result := s.node(Variant)
	result.detail, result.Args = t.detail, slices.Clone(t.Args)
	result.Args[0] = more
	return result
}

// Substitution copies types with other constructors, or other nodes. It keeps variables, and what it has
// copied stays shared. It leaves no marks, so its functions may do anything.
type Substitution struct {
	// Tycon, if set, gives the constructor, of the same arity, to put for one. It may give the same.
	Tycon func(*Tycon) *Tycon
	// Node, if set, is asked first about each resolved node. It gives what to put for it, or nil.
	Node func(*Type) *Type
	// A flexible variant is an unknown, so it cannot be copied. With FixesRows, one whose parts would change is
	// first made exact, with all the tags that it names.
	FixesRows bool

	store  *Store
	copies map[*Type]*Type
	depth  int
}

// NewSubstitution gives a substitution of constructors. tycon may be nil.
func (s *Store) NewSubstitution(tycon func(*Tycon) *Tycon) *Substitution {
	return &Substitution{Tycon: tycon, store: s}
}

// Scheme substitutes in a scheme, and keeps its binder.
func (u *Substitution) Scheme(scheme Scheme) Scheme {
	return Scheme{Binder: scheme.Binder, Body: u.Type(scheme.Body)}
}

// Types substitutes in each of some types.
func (u *Substitution) Types(types []*Type) []*Type {
	if len(types) == 0 {
		return nil
	}
	copies := u.store.Slice(len(types))
	for i, t := range types {
		copies[i] = u.Type(t)
	}
	return copies
}

// Decl substitutes in a declaration. The copy has no Owner.
func (u *Substitution) Decl(d *Decl) *Decl {
	copied := *d
	copied.Params, copied.Manifest, copied.Owner = u.Types(d.Params), u.Type(d.Manifest), nil
	return &copied
}

// Type substitutes in a type, which may be nil.
func (u *Substitution) Type(t *Type) *Type {
	if t == nil {
		return nil
	}
	t = Resolve(t)
	if known := u.copies[t]; known != nil {
		return known
	}
	if u.Node != nil {
		if replacement := u.Node(t); replacement != nil {
			return u.remember(t, replacement)
		}
	}
	tycon := t.Tycon
	if t.Kind == Con && u.Tycon != nil {
		tycon = u.Tycon(tycon)
	}
	switch {
	case len(t.Args) == 0 && tycon != t.Tycon:
		return u.store.Con(tycon)
	case len(t.Args) == 0:
		return t
	case t.Kind == Variant:
		return u.variant(t)
	}
	u.depth++
	u.store.checkDepth(u.depth)
	args := u.Types(t.Args)
	u.depth--
	if tycon == t.Tycon && areSame(args, t.Args) {
		return u.remember(t, t)
	}
	return u.remember(t, u.store.compound(t.Kind, tycon, t.detail, args))
}

// variant makes its node before its parts. They may lead back to it even if it is ground, since a recursive
// abbreviation gives way to its expansion where it would escape.
func (u *Substitution) variant(t *Type) *Type {
	more := u.Type(t.Args[0])
	if more.Kind == Unknown && more == Resolve(t.Args[0]) {
		if u.FixesRows && u.changesConstructors(t) && u.store.makeExact(t) {
			return u.Type(t)
		}
		return t
	}
	result := u.remember(t, u.store.variantLike(t, more))
	for i, arg := range t.Args[1:] {
		result.Args[i+1] = u.Type(arg)
	}
	if !t.ground {
		return result
	}
	if areSame(result.Args, t.Args) {
		return u.remember(t, t)
	}
	result.summarize()
	return result
}

func areSame(copies, originals []*Type) bool {
	return slices.EqualFunc(copies, originals, func(a, b *Type) bool { return a == Resolve(b) })
}

func (u *Substitution) changesConstructors(t *Type) (changes bool) {
	Walk(t, func(part *Type) bool {
		changes = changes || part.Kind == Con && u.Tycon(part.Tycon) != part.Tycon
		return !changes
	})
	return changes
}

func (u *Substitution) remember(t, copied *Type) *Type {
	if u.copies == nil {
		u.copies = map[*Type]*Type{}
	}
	u.copies[t] = copied
	return copied
}

// Skolemize gives a scheme's body over new rigid variables, which no existing unknown can become.
func (s *Store) Skolemize(scheme Scheme) Scheme {
	if scheme.Binder == nil {
		return scheme
	}
	s.Tick()
	c, vars := s.newCopier(nil), s.Slice(len(scheme.Binder.Vars))
	for i, v := range scheme.Binder.Vars {
		vars[i] = s.NewVar(v.VarName(), false)
		c.replace(v, vars[i])
	}
	return Scheme{Binder: &Binder{Vars: vars}, Body: c.copy(scheme.Body)}
}

// Subsumes checks that each instance of specific is one of general, and gives the instance of general that
// specific's body is, over new variables. Unknowns in either may be found. The clash has general's part first.
func (s *Solver) Subsumes(general, specific Scheme) (Instance, *Clash) {
	wanted := s.Skolemize(specific)
	t, instance := s.Instantiate(general)
	return instance, s.Unify(t, wanted.Body)
}
