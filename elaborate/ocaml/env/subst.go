package env

import "basalt/elaborate/types"

// Subst replaces modules, and so their members and the applications that they take part in.
type Subst struct {
	from, to *Module
	outer    *Subst
	world    *World
	removal  *removal // set only by Eliminate
	polarity polarity
}

// NewSubst gives a substitution that changes nothing.
func (w *World) NewSubst() *Subst { return &Subst{world: w} }

// With gives a substitution that also puts one module for another.
func (s *Subst) With(from, to *Module) *Subst {
	extended := *s
	extended.from, extended.to, extended.outer = from, to, s
	return &extended
}

// Module substitutes in a module's path.
func (s *Subst) Module(m *Module) *Module {
	for step := s; step != nil; step = step.outer {
		if step.from == m {
			return step.to
		}
	}
	if m.Functor != nil {
		if functor, arg := s.Module(m.Functor), s.Module(m.Arg); functor != m.Functor || arg != m.Arg {
			return s.removal.note(functor.Apply(arg))
		}
		return m
	}
	if image, ok := s.member(m).(*Module); ok {
		return image
	}
	return s.world.NewModule(NewMember(m.Name, m.Span), Invalid{})
}

// member gives the item of the same name in the image of an item's owner. Only after an error is there none.
func (s *Subst) member(item Item) Item {
	owner := item.Base().Owner
	if owner == nil {
		return item
	}
	if image := s.Module(owner); image != owner {
		return image.peek(NameOf(item))
	}
	return item
}

func (s *Subst) moduleTypeDecl(decl *ModuleTypeDecl) *ModuleTypeDecl {
	if image, ok := s.member(decl).(*ModuleTypeDecl); ok {
		return image
	}
	return &ModuleTypeDecl{Member: NewMember(decl.Name, decl.Span), manifest: Invalid{}}
}

func (s *Subst) typeDecl(decl *TypeDecl) *TypeDecl {
	if decl.PackageOf != nil {
		return s.world.Package(s.moduleTypeDecl(decl.PackageOf.original()), decl.Package.Names)
	}
	if image, ok := s.member(decl).(*TypeDecl); ok && image.Tycon.Arity == decl.Tycon.Arity {
		return image
	}
	return s.world.InvalidType(NewMember(decl.Name, decl.Span), decl.Tycon.Arity)
}

func (s *Subst) tycon(tycon *types.Tycon) *types.Tycon {
	if decl := peekDecl(tycon); decl != nil {
		return s.typeDecl(decl).Tycon
	}
	return tycon
}

// ModuleType substitutes in a module type. The members of a signature are copied only when they are wanted.
func (s *Subst) ModuleType(t ModuleType) ModuleType {
	switch t := t.(type) {
	case *Signature:
		self := s.world.newSelf()
		self.copyFrom(t.Self, s)
		s.removal.leaveOut(self)
		return self.Type()
	case *Functor:
		if t.Param == nil {
			return &Functor{Result: s.ModuleType(t.Result)}
		}
		param := s.world.NewParameter(t.Param.Member, nil)
		param.pending = func() ModuleType { return s.opposite().ModuleType(t.Param.Type()) }
		return &Functor{Param: param, Result: s.With(t.Param, param).ModuleType(t.Result)}
	case *Named:
		if s.removal.concerns(t.Decl) {
			return s.withoutNamed(t.Decl)
		}
		return &Named{s.moduleTypeDecl(t.Decl)}
	case *Alias:
		if s.removal.concerns(t.Target) {
			return s.withoutAlias(t.Target)
		}
		return &Alias{s.Module(t.Target)}
	}
	return t
}

// NewParameter gives a functor's parameter.
func (w *World) NewParameter(member Member, t ModuleType) *Module {
	param := w.NewModule(member, t)
	param.Opaque = true
	return param
}

// Instance gives the Self of a new copy of a signature, whose members the caller may change.
func (w *World) Instance(signature *Signature) *Module {
	return w.NewSubst().ModuleType(signature).(*Signature).Self
}

// Expected gives what a signature asks of m: its members, whose mentions of each other are of m's instead.
func (w *World) Expected(signature *Signature, m *Module) *Module {
	self := w.Instance(signature)
	self.subst = w.NewSubst().With(signature.Self, m)
	return self
}

// Strengthen gives t, which is the type of m, with each abstract type made equal to that of m. With aliases,
// each module is made an alias of that of m.
func (w *World) Strengthen(t ModuleType, m *Module, aliases bool) ModuleType {
	switch shape := Expand(t).(type) {
	case *Signature:
		self := w.Instance(shape)
		self.strengthened, self.aliases = m, aliases
		return self.Type()
	case *Functor:
		if shape.Param != nil {
			fresh := w.NewSubst().ModuleType(shape).(*Functor) // m may mention the old parameter
			return &Functor{Param: fresh.Param, Result: w.Strengthen(fresh.Result, m.Apply(fresh.Param), false)}
		}
	}
	return t
}

// memberLike names m's copy of a member of its template.
func (m *Module) memberLike(original Item) Member {
	m.world.Store.Spend(partsPerMember)
	from := original.Base()
	member := Member{Name: from.Name, Span: from.Span, Path: &Path{Parent: m.Path, Name: from.Name}}
	if m.Path == nil {
		member = NewMember(from.Name, from.Span)
	}
	member.Owner = m
	return member
}

// copyValue gives m's copy of a value. A template is often a copy of a copy, many times over; nothing can
// mention a value, so the copies between are never made.
func (m *Module) copyValue(index int) *Value {
	from := m.template
	for m.subst.removal == nil && from.items[index] == nil && from.subst.removal == nil {
		from = from.template
	}
	original := from.at(index).(*Value)
	c := m.subst.newCopier(original)
	defer c.finish()
	if from != m.template {
		if m.images == nil {
			m.images = map[origin]*types.Tycon{}
		}
		c.Tycon = func(tycon *types.Tycon) *types.Tycon {
			key := origin{tycon, from}
			if m.images[key] == nil {
				m.images[key] = m.image(key)
			}
			return m.images[key]
		}
	}
	copied := *original
	copied.Member, copied.Scheme = m.memberLike(original), c.Scheme(original.Scheme)
	return &copied
}

// origin is a type constructor as one of a module's chain of templates mentions it.
type origin struct {
	tycon *types.Tycon
	in    *Module
}

// image gives what a type constructor has become in m.
func (m *Module) image(o origin) *types.Tycon {
	if m == o.in {
		return o.tycon
	}
	return m.subst.tycon(m.template.image(o))
}

// timeOf gives the age of m's copy of a member. Merely to hide others does not make it new.
func (m *Module) timeOf(original types.Time) types.Time {
	if m.Path == nil && m.subst.removal != nil {
		return original
	}
	return m.Time
}

// copyMember gives m's copy of a member of its template that is no value.
func (m *Module) copyMember(original Item) Item {
	member := m.memberLike(original)
	switch original := original.(type) {
	case *Constructor:
		c := m.subst.newCopier(original)
		defer c.finish()
		return c.extension(original, member)
	case *TypeDecl:
		return m.copyType(original, member)
	case *Module:
		return m.copyModule(original, member)
	}
	return m.copyModuleType(original.(*ModuleTypeDecl), member)
}

// twin gives the member that strengthening makes an item equal to, or nil.
func (m *Module) twin(item Item) Item {
	if m.strengthened == nil {
		return nil
	}
	return m.strengthened.peek(NameOf(item))
}

func (m *Module) copyType(original *TypeDecl, member Member) *TypeDecl {
	decl := m.world.NewType(member, original.Tycon.Arity)
	decl.Tycon.Time = m.timeOf(original.Tycon.Time)
	decl.pending = func() {
		original.fill()
		m.subst.fillType(decl, original)
		if twin, ok := m.twin(original).(*TypeDecl); ok && !decl.Abbreviates() && twin.Tycon.Arity == len(decl.Params) {
			decl.Manifest = m.world.Store.Con(twin.Tycon, decl.Params...)
			decl.Private = decl.Private && decl.Kind != Abstract
		}
	}
	decl.Tycon.DeclareLazily(func() *types.Decl {
		decl.fill()
		return &decl.Decl
	})
	return decl
}

func (m *Module) copyModule(original *Module, member Member) *Module {
	copied := &Module{Member: member, Time: m.timeOf(original.Time), world: m.world}
	copied.pending = func() ModuleType {
		t := m.subst.ModuleType(original.Type())
		twin, strengthens := m.twin(original).(*Module)
		if _, isAlias := t.(*Alias); isAlias || !strengthens {
			return t
		}
		if m.aliases {
			return &Alias{twin}
		}
		return m.world.Strengthen(t, twin, false)
	}
	return copied
}

func (m *Module) copyModuleType(original *ModuleTypeDecl, member Member) *ModuleTypeDecl {
	return &ModuleTypeDecl{Member: member, Time: m.Time, pending: func() ModuleType {
		if twin, ok := m.twin(original).(*ModuleTypeDecl); ok && (m.aliases || original.Manifest() == nil) {
			return &Named{twin}
		}
		return m.subst.definition(original)
	}}
}
