package env

import "basalt/elaborate/types"

// ModuleType is a *Signature, *Functor, *Named, *Alias or Invalid.
type ModuleType interface{ isModuleType() }

type (
	// Signature has the members of Self, through which they mention each other.
	Signature struct{ Self *Module }
	// Functor is generative if Param is nil.
	Functor struct {
		Param  *Module
		Result ModuleType
	}
	// Named is a module type that was declared.
	Named struct{ Decl *ModuleTypeDecl }
	// Alias is the type of a module that is Target under another name.
	Alias struct{ Target *Module }
	// Invalid is the type of a module with an error. It matches everything.
	Invalid struct{}
)

func (*Signature) isModuleType() {}
func (*Functor) isModuleType()   {}
func (*Named) isModuleType()     {}
func (*Alias) isModuleType()     {}
func (Invalid) isModuleType()    {}

// ModuleTypeDecl is module type Name = Manifest.
type ModuleTypeDecl struct {
	Member
	Time     types.Time
	manifest ModuleType
	pending  func() ModuleType
	packages map[string]*TypeDecl
}

// Space implements Item.
func (*ModuleTypeDecl) Space() Space { return ModuleTypes }

// Manifest gives the definition, or nil if the module type is abstract.
func (d *ModuleTypeDecl) Manifest() ModuleType { return force(&d.manifest, &d.pending) }

// Define sets the manifest.
func (d *ModuleTypeDecl) Define(t ModuleType) { d.manifest, d.pending = t, nil }

// force gives Invalid to a definition that asks for itself.
func force(t *ModuleType, pending *func() ModuleType) ModuleType {
	if compute := *pending; compute != nil {
		*t, *pending = Invalid{}, nil
		*t = compute()
	}
	return *t
}

// Expand replaces a Named by its definition, until it is something else or abstract.
func Expand(t ModuleType) ModuleType {
	for {
		named, ok := t.(*Named)
		if !ok || named.Decl.Manifest() == nil {
			return t
		}
		t = named.Decl.Manifest()
	}
}

// Module is a module at a path: a variable, a member of Owner, or Functor applied to Arg. The Self of a
// signature or structure is one too; it has no Path, and the paths of its members are Idents.
type Module struct {
	Member
	Functor, Arg *Module
	Time         types.Time // that of its types
	Opaque       bool       // it is a functor's parameter or a recursive module, of which there are no aliases

	world    *World
	declared ModuleType
	pending  func() ModuleType
	resolved *Module // shortens a chain of aliases

	layout       *layout
	items        []Item // nil where no copy was made yet
	template     *Module
	subst        *Subst                  // from the template
	strengthened *Module                 // to whose types the copies are equal, if any
	aliases      bool                    // and whose modules they are
	images       map[origin]*types.Tycon // remembers image
	applications map[*Module]*Module
}

// Space implements Item.
func (*Module) Space() Space { return Modules }

// NewModule gives a module variable, whose types are as old as the present.
func (w *World) NewModule(member Member, t ModuleType) *Module {
	return &Module{Member: member, Time: w.Store.Now(), world: w, declared: t}
}

// NewSelf starts a structure or a signature.
func (w *World) NewSelf() *Module {
	self := w.newSelf()
	self.layout = &layout{index: map[Name]int{}, parts: map[Name][]int{}}
	return self
}

func (w *World) newSelf() *Module {
	self := w.NewModule(Member{}, nil)
	self.declared = &Signature{self}
	return self
}

// Type gives the module's type, as it was declared: not strengthened.
func (m *Module) Type() ModuleType { return force(&m.declared, &m.pending) }

// Define sets the module's type. None of its members may have been asked for.
func (m *Module) Define(t ModuleType) {
	m.declared, m.pending, m.resolved, m.layout, m.images = t, nil, nil, nil, nil
}

// DefineLazily is Define, with a type that is worked out when it is first wanted.
func (m *Module) DefineLazily(t func() ModuleType) { m.pending = t }

// Resolve gives the module that m is an alias of, or m.
func (m *Module) Resolve() *Module {
	alias, ok := m.Type().(*Alias)
	if !ok {
		return m
	}
	if m.resolved == nil {
		m.resolved = alias.Target.Resolve()
	}
	return m.resolved.Resolve()
}

// Shape gives the module's type with no alias or abbreviation at its head.
func (m *Module) Shape() ModuleType { return Expand(m.Resolve().Type()) }

// IsInvalid reports whether the module comes from a phrase with an error.
func (m *Module) IsInvalid() bool { return m.Shape() == Invalid{} }

// IsAliasable reports whether another module can be known to be this one.
func (m *Module) IsAliasable() bool {
	for ; m != nil; m = m.Owner {
		if m.Opaque || m.Functor != nil {
			return false
		}
	}
	return true
}

// Apply gives the one module m(arg). It does not check the argument.
func (m *Module) Apply(arg *Module) *Module {
	m, arg = m.Resolve(), arg.Resolve()
	if known := m.applications[arg]; known != nil {
		return known
	}
	m.world.Store.Spend(partsPerMember)
	result := &Module{Functor: m, Arg: arg, Time: max(m.Time, arg.Time), world: m.world}
	result.Span, result.Path = m.Span, &Path{Parent: m.path(), Arg: arg.path()}
	result.pending = func() ModuleType {
		if functor, ok := m.Shape().(*Functor); ok && functor.Param != nil {
			return m.world.NewSubst().With(functor.Param, arg).ModuleType(functor.Result)
		}
		return Invalid{}
	}
	if m.applications == nil {
		m.applications = map[*Module]*Module{}
	}
	m.applications[arg] = result
	return result
}

func (m *Module) path() *Path {
	if m.Path == nil {
		return NewMember(nil, m.Span).Path
	}
	return m.Path
}
