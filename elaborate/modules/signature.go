package modules

import (
	"basalt/elaborate/coreml"
	"basalt/elaborate/emit"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

// Site is a place in a program at which modules are made.
type Site struct {
	Builder *emit.Builder
	Functor *Functor // whose body it is in, or nil
	Prefix  string   // qualifies the names made here
	// Timeless is set in an on-demand library. Its types are in scope from the program's start,
	// however late they are elaborated.
	Timeless bool
}

// Stamp gives the Time of the types that are about to be made.
func (s Site) Stamp() types.Time {
	if now := s.Builder.Store.Tick(); !s.Timeless {
		return now
	}
	return 0
}

// Generate notes that a type is made here, and so anew by each application of the functor.
func (s Site) Generate(tc *types.Tycon) *coreml.Tycon {
	s.Functor.adopt(tc)
	return s.Builder.NewTycon(tc, s.Functor.templateID())
}

// derived gives a new type constructor that takes the place of base.
func derived(base *types.Tycon, kind coreml.TyconKind, time types.Time, renaming *types.Renaming, declarer types.Declarer) *types.Tycon {
	return &types.Tycon{
		Kind: kind, Arity: base.Arity, Equality: base.Equality, Datatype: base.Datatype,
		Time: time, Span: base.Span, Base: base, Renaming: renaming, Declarer: declarer,
	}
}

// Draft is a signature whose specifications are being elaborated.
type Draft struct {
	site     Site
	flexible *types.Group
	declarer types.Declarer
	time     types.Time
	// born orders the flexible types, so that a constraint can tell those of its own signature.
	born map[*types.Tycon]Epoch
	now  Epoch
}

// Epoch is a point in the elaboration of a Draft.
type Epoch int32

// NewDraft starts a signature.
func (s Site) NewDraft() *Draft {
	return &Draft{site: s, flexible: &types.Group{}, born: map[*types.Tycon]Epoch{}}
}

// Begin marks the start of a signature expression within the draft.
func (d *Draft) Begin() Epoch {
	d.now++
	return d.now
}

// Specify makes tc a flexible type of the signature.
func (d *Draft) Specify(tc *types.Tycon) { d.add(tc, d.now) }

func (d *Draft) add(tc *types.Tycon, born Epoch) {
	tc.Kind, tc.Time, tc.Declarer = coreml.Parameter, d.time, d.declarer
	d.flexible.Add(tc)
	d.born[tc] = born
}

// Embed gives the specifications of sig over new flexible types, whose names start with prefix.
func (d *Draft) Embed(sig *Signature, prefix string) *Env {
	renaming, born := &types.Renaming{To: prefix}, d.now
	fresh := d.site.Builder.Store.NewRealization(sig.Flexible, func(base *types.Tycon) *types.Function {
		tc := derived(base, coreml.Parameter, 0, renaming, nil)
		d.add(tc, born)
		return tc.Function()
	})
	return sig.Env.viewed(&instance{store: d.site.Builder.Store, realization: fresh}, nil)
}

// Close ends the signature, whose specifications are env.
func (d *Draft) Close(env *Env) *Signature {
	if env.root == nil {
		env.root = env
	}
	return &Signature{Env: env, Flexible: d.flexible}
}

// Flexible gives the type that f is, if that was left open since an epoch; or else nil.
func (d *Draft) Flexible(f *types.Function, since Epoch) *types.Tycon {
	if tc := f.Tycon(); tc != nil && tc.Group() == d.flexible && d.born[tc] >= since {
		return tc
	}
	return nil
}

// Share makes one type of two flexible ones of the same arity.
func (d *Draft) Share(a, b *types.Tycon) {
	if a == b {
		return
	}
	if d.born[b] < d.born[a] {
		a, b = b, a
	}
	a.Equality, a.Datatype = max(a.Equality, b.Equality), a.Datatype || b.Datatype
	d.site.Builder.Store.Define(b, a.Function())
}

// CommonTypes calls visit for the types that two structures have under the same long name.
func CommonTypes(a, b *Env, visit func(name func() string, a, b *Type)) {
	var walk func(a, b *Env, at *path)
	walk = func(a, b *Env, at *path) {
		for _, i := range a.layout.skeleton {
			name := a.layout.names[i]
			switch other := b.counterpart(a, int(i)).(type) {
			case *Type:
				visit(func() string { return (&path{at, name}).String() }, a.at(int(i)).(*Type), other)
			case *Env:
				walk(a.at(int(i)).(*Env), other, &path{at, name})
			}
		}
	}
	walk(a, b, nil)
}

// counterpart gives e's binding of the i-th name of other, or nil.
func (e *Env) counterpart(other *Env, i int) Binding {
	if e != nil && e.layout == other.layout {
		return e.at(i)
	}
	return e.Lookup(other.layout.names[i])
}

// instance views specifications with their types realized. Its values are those of the Env's source,
// or parameters of a functor, or still only specifications.
type instance struct {
	store       *types.Store
	realization *types.Realization
	parameterOf *Functor
}

// partsPerBinding is what a derived binding costs of the store's budget.
const partsPerBinding = 2

func (v *instance) derive(env *Env, name Name, original Binding) Binding {
	v.store.Spend(partsPerBinding)
	switch spec := original.(type) {
	case *Value:
		value := &Value{Scheme: v.realization.Scheme(spec.Scheme), Family: spec.Family, Span: spec.Span, Status: spec.Status}
		if v.parameterOf != nil {
			value.Ref = Ref{owner: v.parameterOf, lazy: &lazyRef{value: value, parameter: &path{env.path, name}}}
		} else if actual, ok := env.source.Lookup(name).(*Value); ok {
			value.Ref, value.definition = actual.Ref, actual.definition
		}
		return value
	case *Type:
		return &Type{Function: v.realization.Function(spec.Function), Cons: spec.Cons, Home: env, Span: spec.Span, definition: DefinitionOf(env.source.Lookup(name))}
	case *Env:
		inner := spec.viewed(v, env.owner)
		if inner.source, _ = env.source.Lookup(name).(*Env); v.parameterOf != nil {
			inner.path = &path{env.path, name}
		} else if inner.source != nil {
			inner.definition = inner.source.definition
		}
		return inner
	}
	return original
}

// Ascribe gives actual as sig shows it, and tells host of whatever does not match.
func (s Site) Ascribe(actual *Env, sig *Signature, opaque bool, host Host, headline diag.Diagnostic) *Env {
	store := s.Builder.Store
	transparent := store.NewRealization(sig.Flexible, func(tc *types.Tycon) *types.Function { return store.InvalidFunction(tc.Arity) })
	m := &matcher{store: store, host: host, headline: headline, realization: transparent}
	m.matchTypes(sig.Env, actual)
	shown := transparent
	if opaque {
		time, renaming, declarer := s.Stamp(), &types.Renaming{To: s.Prefix}, &sealing{s, transparent}
		shown = store.NewRealization(sig.Flexible, func(base *types.Tycon) *types.Function {
			tc := derived(base, coreml.Alias, time, renaming, declarer)
			tc.Span = headline.Span
			s.Functor.adopt(tc)
			return tc.Function()
		})
	}
	defer m.report()
	return m.matchValues(sig.Env, actual, &instance{store: store, realization: shown}, s.Functor)
}

// sealing declares the types of an opaque ascription, with their hidden definitions.
type sealing struct {
	site   Site
	hidden *types.Realization
}

// Reveal gives the definition that an opaque ascription hides behind a type constructor, or nil.
func Reveal(tc *types.Tycon) *types.Function {
	if s, ok := tc.Declarer.(*sealing); ok {
		return s.hidden.Of(tc.Base)
	}
	return nil
}

func (s *sealing) Declare(tc *types.Tycon) {
	b := s.site.Builder
	entry := b.NewTycon(tc, s.site.Functor.templateID())
	b.Later(func() {
		definition := b.LowerFunction(s.hidden.Of(tc.Base))
		entry.Params, entry.Definition = definition.Params, definition.Body
	})
}
