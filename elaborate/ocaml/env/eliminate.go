package env

import (
	"slices"

	"basalt/elaborate/types"
)

// Obstacle says why a module type cannot do without some items.
type Obstacle struct {
	Culprit Item // the type, module or module type that is mentioned
	User    Item // the member that mentions it, if it is known
}

// Elimination is the outcome of Eliminate.
type Elimination struct {
	Type         ModuleType
	Obstacle     *Obstacle // the first, if any
	Applications []*Module // those of Type's paths that involve its own modules
}

// Eliminate gives a supertype of t that mentions none of some items, nor their members, nor applications
// to them. Abbreviations are expanded, and a type or module type that cannot be defined without them
// becomes abstract.
func (w *World) Eliminate(t ModuleType, gone []Item) Elimination {
	r := &removal{gone: map[Item]bool{}}
	for _, item := range gone {
		r.gone[item] = true
	}
	r.Type = (&Subst{world: w, removal: r}).ModuleType(t)
	complete(r.Type)
	return r.Elimination
}

// removal is the state of Eliminate.
type removal struct {
	Elimination
	gone map[Item]bool
}

// note records an application. r may be nil.
func (r *removal) note(application *Module) *Module {
	if r != nil && !slices.Contains(r.Applications, application) {
		r.Applications = append(r.Applications, application)
	}
	return application
}

// polarity says which way a module type may change.
type polarity int8

const (
	covariant polarity = iota
	contravariant
	invariant
)

func (s *Subst) opposite() *Subst {
	if s.removal == nil || s.polarity == invariant {
		return s
	}
	flipped := *s
	flipped.polarity = contravariant - s.polarity
	return &flipped
}

// concerns reports whether an item's path goes through one that is to go. r may be nil.
func (r *removal) concerns(item Item) bool {
	if r == nil {
		return false
	}
	if m, ok := item.(*Module); ok && m.Functor != nil {
		return r.concerns(m.Functor) || r.concerns(m.Arg)
	}
	owner := item.Base().Owner
	return r.gone[item] || owner != nil && r.concerns(owner)
}

// leaveOut hides in a new copy of a signature the members that are to go. r may be nil.
func (r *removal) leaveOut(self *Module) {
	if r == nil {
		return
	}
	for item := range r.gone {
		if item.Base().Owner == self.template && self.template.peek(NameOf(item)) == item {
			self.hide(NameOf(item))
		}
	}
}

func (r *removal) block(culprit, user Item) {
	if r.Obstacle == nil {
		r.Obstacle = &Obstacle{culprit, user}
	}
}

// complete makes all the copies that a module type has put off.
func complete(t ModuleType) {
	switch t := t.(type) {
	case *Functor:
		if t.Param != nil {
			complete(t.Param.Type())
		}
		complete(t.Result)
	case *Signature:
		for _, item := range t.Self.Items() {
			switch item := item.(type) {
			case *Module:
				complete(item.Type())
			case *ModuleTypeDecl:
				complete(item.Manifest())
			}
		}
	}
}

func (s *Subst) withoutNamed(decl *ModuleTypeDecl) ModuleType {
	if decl.Manifest() == nil {
		s.removal.block(decl, nil)
		return Invalid{}
	}
	return s.ModuleType(decl.Manifest())
}

func (s *Subst) withoutAlias(target *Module) ModuleType {
	alias, isAlias := target.Type().(*Alias)
	if isAlias && !alias.Target.IsAliasable() {
		return s.ModuleType(s.world.Strengthen(target.Resolve().Type(), target.Resolve(), false))
	}
	if !isAlias && s.polarity != covariant {
		s.removal.block(target, nil)
	}
	return s.ModuleType(target.Type())
}

// definition substitutes in what a module type is declared to be, which must keep its meaning or be forgotten.
func (s *Subst) definition(decl *ModuleTypeDecl) ModuleType {
	if s.removal == nil {
		return s.ModuleType(decl.Manifest())
	}
	exact := *s
	exact.polarity, exact.removal = invariant, &removal{gone: s.removal.gone}
	t := exact.ModuleType(decl.Manifest())
	if complete(t); exact.removal.Obstacle == nil {
		s.removal.Applications = append(s.removal.Applications, exact.removal.Applications...)
		return t
	}
	if s.polarity != covariant {
		s.removal.block(exact.removal.Obstacle.Culprit, decl)
	}
	return nil
}

// expansion is an abbreviation that is being expanded. If it is met again, it is that of a recursive
// polymorphic variant, and knot stands for it.
type expansion struct{ abbreviation, knot *types.Type }

// expand gives what to put for a type whose constructor is to go, and nil for any other.
func (c *copier) expand(t *types.Type) *types.Type {
	if t.Kind != types.Con || peekDecl(t.Tycon) == nil {
		return nil
	}
	decl, store := peekDecl(t.Tycon), c.subst.world.Store
	var subject Item = decl
	if decl.PackageOf != nil {
		subject = decl.PackageOf.original()
	}
	if !c.subst.removal.concerns(subject) {
		return nil
	}
	if decl.fill(); !decl.Abbreviates() && (!c.reveals || decl.Manifest == nil || decl.IsPrivateRow()) {
		c.culprit = subject
		return store.Invalid
	}
	depth := len(c.expanding)
	for i, outer := range c.expanding {
		if outer.abbreviation.Tycon == t.Tycon && slices.EqualFunc(outer.abbreviation.Args, t.Args, sameNode) {
			if outer.knot == nil {
				c.expanding[i].knot = store.NewUnknown()
			}
			return c.expanding[i].knot
		}
	}
	c.expanding = append(c.expanding, expansion{abbreviation: t})
	result := c.Type(store.At(&decl.Decl, t.Args, decl.Manifest))
	if knot := c.expanding[depth].knot; knot != nil {
		store.Unify(result, knot)
	}
	c.expanding = c.expanding[:depth]
	return result
}

func sameNode(a, b *types.Type) bool { return types.Resolve(a) == types.Resolve(b) }

// mayForget reports whether what was just copied cannot be kept, and may be left out.
func (c *copier) mayForget() bool { return c.culprit != nil && c.subst.polarity == covariant }

// finish records what the copy could not do without.
func (c *copier) finish() {
	if c.culprit != nil {
		c.subst.removal.block(c.culprit, c.member)
		c.culprit = nil
	}
}
