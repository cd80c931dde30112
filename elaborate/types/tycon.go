package types

import (
	"slices"
	"strings"

	"basalt/elaborate/coreml"
	"basalt/internal/source"
)

// Equality says when a type constructor's types admit equality.
type Equality uint8

// The sorts of Equality.
const (
	Never Equality = iota
	IfArgs
	Always // as for ref
)

// Tycon is a type name.
type Tycon struct {
	Kind     coreml.TyconKind
	Bits     int
	Arity    int
	Equality Equality
	Datatype bool // a signature gives it constructors, so only a type name can realize it
	Local    bool // it has no parameters, and a pattern may give it an equation; see NewLocal
	Distinct bool // though abstract, it is known to be no other type, as it is within its own module
	Time     Time
	Span     source.Span
	Captured []*Type // type variables in scope at its declaration that its constructors mention

	// A Tycon that was made for another, by copying a signature or applying a functor, is named after it.
	Base     *Tycon
	Renaming *Renaming
	Name     string // if there is no Base

	Owner Owner // the declaration that an OCaml type has, known even while its Decl is not

	ID       coreml.TyconID // zero until Declarer has been asked
	Declarer Declarer

	group      *Group
	index      int
	definition *Function // set by Define
	store      *Store
	function   Function
	constant   *Type
	declared   *declared // nil in Standard ML
}

// Declarer puts a type constructor into the program, once it turns out to be needed.
type Declarer interface{ Declare(*Tycon) }

// Renaming replaces a name's prefix.
type Renaming struct{ From, To string }

// QualifiedName gives the name, with the structures in which it was made.
func (tc *Tycon) QualifiedName() string {
	if tc.Base == nil {
		return tc.Name
	}
	return tc.Renaming.To + strings.TrimPrefix(tc.Base.QualifiedName(), tc.Renaming.From)
}

// Group gives the group that the constructor has joined, or nil.
func (tc *Tycon) Group() *Group { return tc.group }

// Function gives the constructor as a type function.
func (tc *Tycon) Function() *Function {
	tc.function.tycon = tc
	return &tc.function
}

// Group is the type constructors that one signature or functor binds, and a Realization replaces.
type Group struct {
	size int
	// Undetermined, if set, gives a member of the group to stand for an unknown, or nil to leave it.
	Undetermined func(made Time, equality bool) *Tycon
}

// Add makes a constructor a member.
func (g *Group) Add(tc *Tycon) {
	tc.group, tc.index = g, g.size
	g.size++
}

// Function is a type function.
type Function struct {
	tycon  *Tycon // if it is just that; or else:
	params []*Type
	body   *Type
}

// NewFunction gives body over params, which are Vars.
func NewFunction(params []*Type, body *Type) *Function {
	f := &Function{params: params, body: body}
	if tycon := f.Tycon(); tycon != nil {
		return tycon.Function()
	}
	return f
}

// InvalidFunction stands for a type function with an error.
func (s *Store) InvalidFunction(arity int) *Function {
	return &Function{params: s.NewVars(arity, false), body: s.Invalid}
}

// UnknownFunction gives a type, with no parameters, that is to be inferred as if made at a time.
func (s *Store) UnknownFunction(made Time, equality bool) *Function {
	unknown := s.NewUnknown()
	unknown.time, unknown.Equality = made, equality
	return &Function{body: unknown}
}

func (f *Function) resolve() *Function {
	for f.tycon != nil && f.tycon.definition != nil {
		f = f.tycon.definition
	}
	return f
}

// Arity gives the number of parameters.
func (f *Function) Arity() int {
	if f.tycon != nil {
		return f.tycon.Arity
	}
	return len(f.params)
}

// Tycon gives the type name to which f is equal, or nil.
func (f *Function) Tycon() *Tycon {
	if f = f.resolve(); f.tycon != nil {
		return f.tycon
	}
	body := Resolve(f.body)
	if body.Kind == Con && slices.EqualFunc(body.Args, f.params, func(arg, param *Type) bool { return Resolve(arg) == param }) {
		return body.Tycon
	}
	return nil
}

// IsInvalid reports whether f comes from a phrase with an error.
func (f *Function) IsInvalid() bool {
	f = f.resolve()
	return f.tycon == nil && Resolve(f.body).Kind == Invalid
}

// Apply applies a type function, and may keep args.
func (s *Store) Apply(f *Function, args []*Type) *Type {
	if f = f.resolve(); f.tycon != nil {
		return s.Con(f.tycon, args...)
	}
	if len(args) == 0 {
		return f.body
	}
	c := s.newCopier(nil)
	for i, param := range f.params {
		c.replace(param, args[i])
	}
	return c.copy(f.body)
}

// Define makes a constructor of an unfinished signature stand for f, in all the types that mention it.
func (s *Store) Define(tc *Tycon, f *Function) { tc.definition, tc.store = f, s }

// AdmitsEquality reports whether f's types admit equality when its arguments do.
func (s *Store) AdmitsEquality(f *Function) bool {
	if tycon := f.Tycon(); tycon != nil {
		return tycon.Equality != Never
	}
	return s.requireEquality(s.Apply(f, s.NewVars(f.Arity(), true)), s.newMark()) == nil
}

// Equal reports whether two type functions of one arity are the same.
func (s *Store) Equal(f, g *Function) bool {
	if f == g {
		return true
	}
	vars := s.NewVars(f.Arity(), false)
	return s.Unify(s.Apply(f, vars), s.Apply(g, vars)) == nil
}

// MaximizeEquality gives equality to as many of some mutually recursive datatypes as can have it.
// fields[i] holds the types of the arguments of the constructors of tycons[i], over params[i].
func (s *Store) MaximizeEquality(tycons []*Tycon, params, fields [][]*Type) {
	functions := make([]*Function, len(tycons))
	for i, tycon := range tycons {
		tycon.Equality = IfArgs
		functions[i] = &Function{params: params[i], body: s.compound(Record, nil, nil, fields[i])}
	}
	for changed := true; changed; {
		changed = false
		for i, tycon := range tycons {
			if tycon.Equality == IfArgs && !s.AdmitsEquality(functions[i]) {
				tycon.Equality, changed = Never, true
			}
		}
	}
}

// Realization replaces the members of a Group by type functions, which it may make as they are needed.
type Realization struct {
	store  *Store
	group  *Group
	images []*Function
	create func(*Tycon) *Function
}

// NewRealization gives a realization that asks create for each image that was not Set.
func (s *Store) NewRealization(group *Group, create func(*Tycon) *Function) *Realization {
	return &Realization{store: s, group: group, create: create}
}

// Lacks reports whether tc is a member of the group that has no image yet.
func (r *Realization) Lacks(tc *Tycon) bool {
	return tc.group == r.group && (tc.index >= len(r.images) || r.images[tc.index] == nil)
}

// Set gives a member its image.
func (r *Realization) Set(tc *Tycon, image *Function) {
	if tc.index >= len(r.images) {
		r.store.Spend((r.group.size - len(r.images)) / 8)
		r.images = append(r.images, make([]*Function, r.group.size-len(r.images))...)
	}
	r.images[tc.index] = image
}

// Of gives a member's image.
func (r *Realization) Of(tc *Tycon) *Function {
	if r.Lacks(tc) {
		r.store.Spend(partsPerTycon)
		r.Set(tc, r.create(tc))
	}
	return r.images[tc.index]
}

// Function realizes a type function. A nil Realization changes nothing, here and in Scheme.
func (r *Realization) Function(f *Function) *Function {
	switch f = f.resolve(); {
	case r == nil:
	case f.tycon == nil:
		c := r.store.newCopier(r)
		if body := c.copy(f.body); body != Resolve(f.body) {
			return NewFunction(f.params, body)
		}
	case f.tycon.group == r.group:
		return r.Of(f.tycon)
	}
	return f
}

// Scheme realizes a scheme.
func (r *Realization) Scheme(scheme Scheme) Scheme {
	if r != nil {
		c := r.store.newCopier(r)
		scheme.Body = c.copy(scheme.Body)
	}
	return scheme
}

// Skolemize realizes a scheme, over new variables that no existing unknown can become.
func (r *Realization) Skolemize(scheme Scheme) Scheme {
	if scheme.Binder == nil {
		return r.Scheme(scheme)
	}
	r.store.Tick()
	c, vars := r.store.newCopier(r), r.store.Slice(len(scheme.Binder.Vars))
	for i, v := range scheme.Binder.Vars {
		vars[i] = r.store.node(Var)
		vars[i].Equality, vars[i].detail = v.Equality, v.detail
		c.replace(v, vars[i])
	}
	return Scheme{Binder: &Binder{Vars: vars}, Body: c.copy(scheme.Body)}
}
