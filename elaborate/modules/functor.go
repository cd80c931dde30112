package modules

import (
	"strings"

	"basalt/elaborate/coreml"
	"basalt/elaborate/emit"
	"basalt/elaborate/match"
	"basalt/elaborate/types"
	"basalt/internal/diag"
)

// Functor is a functor whose body has been checked, or is being checked. Its template takes only the
// parameters that its body uses, and an application exports only what the program goes on to use.
type Functor struct {
	builder      *emit.Builder
	template     *coreml.Template
	parameter    *Signature // whose Flexible also holds the types that the body generates
	result       *Env
	start        types.Time
	undetermined map[*types.Tycon]bool
	vars, cons   []*path // of the template's parameters
	applications []*application
	definition   *Definition
}

// NewFunctor starts a functor, and the signature of its parameter.
func (s Site) NewFunctor(name string) (*Functor, *Draft) {
	f := &Functor{builder: s.Builder, template: &coreml.Template{ID: s.Builder.NewTemplate(), Name: name}}
	draft := s.NewDraft()
	draft.declarer, draft.time = f, s.Stamp()
	f.start = s.Builder.Store.Now()
	return f, draft
}

// Enter gives the structure that the body sees as its parameter.
func (f *Functor) Enter(parameter *Signature) *Env {
	f.parameter = parameter
	return parameter.Env.viewed(&instance{store: f.builder.Store, parameterOf: f}, f)
}

// Leave ends the functor, and gives its declaration.
func (f *Functor) Leave(body []coreml.Dec, result *Env) coreml.Dec {
	f.template.Body, f.result = body, result
	end := f.builder.Store.Tick()
	// A type that the body leaves undetermined, as in `val r = ref []`, may differ between
	// applications. So it becomes a parameter whose actual is inferred.
	f.undetermined = map[*types.Tycon]bool{}
	f.parameter.Flexible.Undetermined = func(made types.Time, equality bool) *types.Tycon {
		if made < f.start || made >= end {
			return nil
		}
		tc := &types.Tycon{Kind: coreml.Parameter, Name: "undetermined", Declarer: f}
		if equality {
			tc.Equality = types.IfArgs
		}
		f.adopt(tc)
		f.undetermined[tc] = true
		return tc
	}
	return f.template
}

// Signature gives the specifications of the parameter, and the result.
func (f *Functor) Signature() (parameter, result *Env) { return f.parameter.Env, f.result }

func (f *Functor) adopt(tc *types.Tycon) {
	if f != nil {
		f.parameter.Flexible.Add(tc)
	}
}

func (f *Functor) templateID() coreml.TemplateID {
	if f == nil {
		return 0
	}
	return f.template.ID
}

// Declare makes a type a parameter of the template, and passes it in every application.
func (f *Functor) Declare(tc *types.Tycon) {
	f.builder.NewTycon(tc, f.template.ID)
	f.template.Params.Tycons = append(f.template.Params.Tycons, tc.ID)
	f.builder.Later(func() {
		for _, a := range f.applications {
			a.dec.Args.Tycons = append(a.dec.Args.Tycons, f.builder.LowerFunction(a.realization.Of(tc)))
		}
	})
}

// application views a functor's result as one application gives it.
type application struct {
	site        Site
	functor     *Functor
	dec         *coreml.Apply
	argument    *Env
	realization *types.Realization
}

// Apply matches a functor's argument. It gives the argument as the functor sees it, and the result with the
// declaration that makes it.
func (s Site) Apply(f *Functor, argument *Env, host Host, headline diag.Diagnostic) (seen, result *Env, dec coreml.Dec) {
	store := s.Builder.Store
	a := &application{site: s, functor: f, dec: &coreml.Apply{Template: f.template.ID, Name: strings.TrimSuffix(s.Prefix, ".")}}
	a.dec.Origin = s.Builder.Origins.Add(headline.Span, "")
	time, renaming := s.Stamp(), &types.Renaming{From: f.template.Name + ".", To: s.Prefix}
	after := store.Now() // an undetermined type may turn out to be one that this application makes
	a.realization = store.NewRealization(f.parameter.Flexible, func(base *types.Tycon) *types.Function {
		switch {
		case f.undetermined[base]:
			return store.UnknownFunction(after, base.Equality != types.Never)
		case base.Kind == coreml.Parameter:
			return store.InvalidFunction(base.Arity)
		}
		tc := derived(base, coreml.Result, time, renaming, a)
		tc.Span = headline.Span
		s.Functor.adopt(tc)
		return tc.Function()
	})
	m := &matcher{store: store, host: host, headline: headline, realization: a.realization}
	m.matchTypes(f.parameter.Env, argument)
	a.argument = m.matchValues(f.parameter.Env, argument, &instance{store: store, realization: a.realization}, s.Functor)
	m.report()
	for _, p := range f.vars {
		a.dec.Args.Vars = append(a.dec.Args.Vars, a.actual(p).Var())
	}
	for _, p := range f.cons {
		a.dec.Args.Cons = append(a.dec.Args.Cons, a.actual(p).Con())
	}
	f.applications = append(f.applications, a)
	return a.argument, a.env(f.result), a.dec
}

func (a *application) actual(parameter *path) Ref { return parameter.follow(a.argument).(*Value).Ref }

func (a *application) env(inner *Env) *Env {
	if inner == nil || inner.owner != a.functor {
		return inner
	}
	outer := inner.viewed(a, a.site.Functor)
	outer.definition = inner.definition
	return outer
}

func (a *application) derive(_ *Env, name Name, original Binding) Binding {
	a.site.Builder.Store.Spend(partsPerBinding)
	switch inner := original.(type) {
	case *Value:
		value := *inner
		value.Scheme = a.realization.Scheme(inner.Scheme)
		switch ref := inner.Ref; {
		case ref.owner != a.functor:
		case ref.lazy != nil && ref.lazy.parameter != nil:
			value.Ref = a.actual(ref.lazy.parameter)
		default:
			value.Ref = Ref{owner: a.site.Functor, lazy: &lazyRef{value: &value, from: a, inner: ref, name: name}}
		}
		return &value
	case *Type:
		return &Type{Function: a.realization.Function(inner.Function), Cons: inner.Cons, Home: a.env(inner.Home), Span: inner.Span, definition: inner.definition}
	case *Env:
		return a.env(inner)
	}
	return original
}

// Declare exports a type that the functor's body generates.
func (a *application) Declare(tc *types.Tycon) {
	b := a.site.Builder
	b.NewTycon(tc, a.site.Functor.templateID())
	a.dec.Exports.Tycons = append(a.dec.Exports.Tycons, coreml.Export[coreml.TyconID]{Outer: tc.ID, Inner: b.TyconID(tc.Base)})
}

// Ref is the CoreML variable or constructor for which a value stands. It is zero in a specification.
type Ref struct {
	id    int32
	owner *Functor // whose template binds it
	lazy  *lazyRef
}

// lazyRef is a parameter or an export, which gets its id when code first mentions it.
type lazyRef struct {
	id        int32
	value     *Value
	parameter *path // or else:
	from      *application
	inner     Ref
	name      Name
}

// VarRef refers to a variable that is bound here.
func (s Site) VarRef(v coreml.VarID) Ref { return Ref{id: int32(v), owner: s.Functor} }

// ConRef refers to a constructor that is bound here.
func (s Site) ConRef(con coreml.ConID) Ref { return Ref{id: int32(con), owner: s.Functor} }

// Var gives the id of a Variable.
func (r Ref) Var() coreml.VarID {
	l := r.lazy
	switch {
	case l == nil:
		return coreml.VarID(r.id)
	case l.id != 0:
	case l.parameter != nil:
		f := r.owner
		v := f.builder.NewVar(f.template.Name+"."+l.parameter.String(), l.value.Scheme)
		f.template.Params.Vars, f.vars = append(f.template.Params.Vars, v), append(f.vars, l.parameter)
		l.id = int32(v)
	default:
		site, exports := l.from.site, &l.from.dec.Exports
		v := site.Builder.NewVar(site.Prefix+l.name.Symbol.Text, l.value.Scheme)
		exports.Vars = append(exports.Vars, coreml.Export[coreml.VarID]{Outer: v, Inner: l.inner.Var()})
		l.id = int32(v)
	}
	return coreml.VarID(l.id)
}

// Con gives the id of a Constructor or Exception.
func (r Ref) Con() coreml.ConID {
	l := r.lazy
	switch {
	case l == nil:
		return coreml.ConID(r.id)
	case l.id != 0:
	case l.parameter != nil:
		f := r.owner
		con := f.builder.NewCon(coreml.ParameterCon, match.Con{Name: l.parameter.name.Symbol.Text, Family: l.value.Family}, l.value.Scheme)
		f.template.Params.Cons, f.cons = append(f.template.Params.Cons, con), append(f.cons, l.parameter)
		l.id = int32(con)
	default:
		exports := &l.from.dec.Exports
		con := l.from.site.Builder.NewCon(coreml.ResultCon, match.Con{Name: l.name.Symbol.Text, Family: l.value.Family}, l.value.Scheme)
		exports.Cons = append(exports.Cons, coreml.Export[coreml.ConID]{Outer: con, Inner: l.inner.Con()})
		l.id = int32(con)
	}
	return coreml.ConID(l.id)
}
