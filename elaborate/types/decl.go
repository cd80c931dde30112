package types

import "slices"

// Variance says how a parameter occurs in a declared type.
type Variance uint8

// The May bits bound the occurrences from above, and the others from below.
const (
	MayPositive Variance = 1 << iota
	MayNegative
	MayWeak // it may be to the left of an arrow, so the relaxed value restriction does not generalize it
	Injective
	Positive
	Negative
	SurelyInvariant

	UnknownVariance = MayPositive | MayNegative | MayWeak
	Covariant       = MayPositive | Positive | Injective
	Contravariant   = MayNegative | MayWeak | Negative | Injective
	Invariant       = Covariant | Contravariant | SurelyInvariant
)

// Decl is what unification knows of a declared type constructor. Every Var in it is bound by it.
type Decl struct {
	// Params are distinct Vars, unless the declaration has constraints: then they are any types.
	Params []*Type
	// Manifest is what the type equals, or nil. If the type is Private and not Nominal it is only a
	// supertype, or, if it is a Variant whose row variable is a Var, the bounds of a private row.
	Manifest *Type
	Private  bool
	Nominal  bool       // a variant, record or extensible type, or a predefined one: it differs from all others
	Variance []Variance // nil means UnknownVariance, with Injective if the type is Nominal
	Package  *Package   // set if the constructor makes the types of first-class modules
	Owner    Owner      // the front end's declaration
}

// Owner is the declaration that the front end keeps for a type constructor.
type Owner interface{ Tycon() *Tycon }

// Package describes the constructor of the types (module S with type Names[0] = _ and ...). Its Owner knows S.
type Package struct {
	Names []string // sorted, and perhaps dotted
}

type declared struct {
	decl     *Decl
	force    func() *Decl
	equation *equation
}

// Declare gives a constructor its declaration, in place of any earlier one.
func (tc *Tycon) Declare(decl *Decl) { tc.declared = &declared{decl: decl} }

// DeclareLazily gives a constructor a declaration that is made when it is first needed. That may be in the
// middle of any traversal, so force may call Substitution.Type but must not unify.
func (tc *Tycon) DeclareLazily(force func() *Decl) { tc.declared = &declared{force: force} }

// Decl gives the declaration, which is empty if there is none.
func (tc *Tycon) Decl() *Decl {
	if tc.declared == nil {
		tc.Declare(&Decl{})
	}
	d := tc.declared
	if d.decl == nil {
		d.decl = &Decl{} // what force sees of it
		d.decl, d.force = d.force(), nil
	}
	return d.decl
}

// VarianceOf gives the variance of a parameter.
func (d *Decl) VarianceOf(index int) Variance {
	switch {
	case index < len(d.Variance):
		return d.Variance[index]
	case d.Nominal || d.Package != nil:
		return UnknownVariance | Injective
	}
	return UnknownVariance
}

// Abbreviates reports whether the type is equal to its Manifest.
func (d *Decl) Abbreviates() bool { return d.Manifest != nil && (d.Nominal || !d.Private) }

// IsPrivateRow reports whether the declaration is of the form private [> ...] or private [< ...].
func (d *Decl) IsPrivateRow() bool {
	if d.Manifest == nil || d.Abbreviates() {
		return false
	}
	t := Resolve(d.Manifest)
	return t.Kind == Variant && Resolve(t.Args[0]).Kind == Var && !slices.ContainsFunc(d.Params, func(p *Type) bool { return Resolve(p) == t })
}

// IsConstrained reports whether the parameters are anything but distinct variables.
func (d *Decl) IsConstrained() bool {
	for i, param := range d.Params {
		param = Resolve(param)
		if param.Kind != Var || slices.ContainsFunc(d.Params[:i], func(other *Type) bool { return Resolve(other) == param }) {
			return true
		}
	}
	return false
}

// At gives a type of the declaration, such as its manifest or that of a field, with args for the parameters.
// Other variables stay as they are.
func (s *Store) At(d *Decl, args []*Type, t *Type) *Type {
	if len(d.Params) == 0 || len(args) != len(d.Params) {
		return t
	}
	c := s.newCopier(nil)
	if !d.IsConstrained() {
		for i, param := range d.Params {
			c.replace(Resolve(param), args[i])
		}
		return c.copy(t)
	}
	c.freshVars = true
	params := s.Slice(len(args))
	for i, param := range d.Params {
		params[i] = c.copy(param)
	}
	c.freshVars = false
	t = c.copy(t)
	refining := s.rich.refining
	s.rich.refining = false
	for i, param := range params {
		s.Unify(args[i], param) // a type meets its constraints when it is made
	}
	s.rich.refining = refining
	return t
}

// ExpandOnce gives what the head of t abbreviates, or is equal to by a local equation; or nil.
func (s *Store) ExpandOnce(t *Type) *Type {
	if t = Resolve(t); t.Kind != Con || t.Tycon.declared == nil {
		return nil
	}
	if d := t.Tycon.Decl(); d.Abbreviates() {
		return Resolve(s.At(d, t.Args, d.Manifest))
	}
	if e := t.Tycon.declared.equation; e != nil {
		return Resolve(e.equal)
	}
	return nil
}

// expansionLimit stops the expansion of a cyclic abbreviation, which is reported where it is declared.
const expansionLimit = 10_000

// Expand resolves t, and expands it until its head is not an abbreviation.
func (s *Store) Expand(t *Type) *Type {
	for range expansionLimit {
		next := s.ExpandOnce(t)
		if next == nil {
			return Resolve(t)
		}
		t = next
	}
	return s.Invalid
}

// Reveal is Expand, but looks through private abbreviations and private rows too.
func (s *Store) Reveal(t *Type) *Type {
	for range expansionLimit {
		if t = s.Expand(t); t.Kind != Con || t.Tycon.Decl().Manifest == nil {
			return t
		}
		t = s.At(t.Tycon.Decl(), t.Args, t.Tycon.Decl().Manifest)
	}
	return s.Invalid
}

// Label marks the parameter of an Arrow. The type of an optional one is an option.
type Label struct {
	Name     string // empty if there is none
	Optional bool
}

// LabelledArrow gives a function type.
func (s *Store) LabelledArrow(label Label, from, to *Type) *Type {
	switch {
	case label.Name == "":
		return s.Arrow(from, to)
	case label.Optional:
		label.Name = "?" + label.Name
	}
	return s.compound(Arrow, nil, &detail{labels: []string{label.Name}}, s.pair(from, to))
}

// ArrowLabel gives the label of an Arrow.
func (t *Type) ArrowLabel() Label {
	switch {
	case t.detail == nil:
		return Label{}
	case t.detail.labels[0][0] == '?':
		return Label{Name: t.detail.labels[0][1:], Optional: true}
	}
	return Label{Name: t.detail.labels[0]}
}

// Made gives the time of an Unknown or Var.
func (t *Type) Made() Time { return t.time }

// VarName gives the name that the program gives an Unknown or Var, if any.
func (t *Type) VarName() string {
	if t.detail == nil {
		return ""
	}
	return t.detail.name
}

// NewUnknownAt gives a type to be inferred as if it were made at a time. Its name may be empty.
func (s *Store) NewUnknownAt(made Time, name string) *Type {
	t := s.NewVar(name, false)
	t.Kind, t.time = Unknown, made
	return t
}
