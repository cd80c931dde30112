package env

import "basalt/elaborate/types"

// copier applies a Subst to the types of one member, which stay shared among themselves.
type copier struct {
	*types.Substitution
	subst  *Subst
	member Item
	inline map[*types.Tycon]*types.Tycon

	// Only for Eliminate:
	culprit   Item // what could not be removed
	reveals   bool // private abbreviations may be expanded
	expanding []expansion
}

func (s *Subst) newCopier(member Item) *copier {
	c := &copier{subst: s, member: member}
	if c.Substitution = s.world.Store.NewSubstitution(c.tycon); s.removal != nil {
		c.Node = c.expand
	}
	c.FixesRows = true
	return c
}

func (c *copier) tycon(tycon *types.Tycon) *types.Tycon {
	if copied := c.inline[tycon]; copied != nil {
		return copied
	}
	return c.subst.tycon(tycon)
}

// fillType makes decl a copy of original.
func (s *Subst) fillType(decl, original *TypeDecl) {
	c := s.newCopier(original)
	decl.Private, decl.Nominal, decl.Variance = original.Private, original.Nominal, original.Variance
	decl.Params = c.Types(original.Params)
	c.finish()
	c.representation(decl, original)
	if c.mayForget() {
		decl.Kind, decl.Constructors, decl.Fields, decl.Nominal, decl.Unboxed, decl.Private = Abstract, nil, nil, false, false, false
		c = s.newCopier(original)
	}
	c.finish()
	if decl.Manifest = c.Type(original.Manifest); c.mayForget() {
		c = s.newCopier(original)
		c.reveals = true
		if decl.Manifest = c.Type(original.Manifest); c.mayForget() || decl.Kind != Abstract {
			decl.Manifest, decl.Private = nil, decl.Private && decl.Kind != Abstract
			return
		}
		decl.Private = true
	}
	c.finish()
}

func (c *copier) representation(decl, original *TypeDecl) {
	decl.Kind, decl.Unboxed, decl.Immediacy = original.Kind, original.Unboxed, original.Immediacy
	for _, constructor := range original.Constructors {
		copied := c.constructor(constructor)
		copied.Type = decl
		decl.Constructors = append(decl.Constructors, copied)
	}
	for _, field := range original.Fields {
		copied := *field
		copied.Record, copied.Type = decl, c.Type(field.Type)
		decl.Fields = append(decl.Fields, &copied)
	}
	c.subst.world.Store.Spend(len(decl.Constructors) + len(decl.Fields))
}

func (c *copier) constructor(original *Constructor) *Constructor {
	copied := *original
	if record := original.Inline; record != nil {
		copied.Inline = c.subst.world.NewType(NewMember(record.Name, record.Span), record.Tycon.Arity)
		inline := copied.Inline
		inline.InlineOf, inline.Tycon.Time, inline.Tycon.Name = &copied, 0, record.Tycon.Name
		inline.Params, inline.Private, inline.Nominal, inline.Variance = c.Types(record.Params), record.Private, record.Nominal, record.Variance
		if c.inline == nil {
			c.inline = map[*types.Tycon]*types.Tycon{}
		}
		c.inline[record.Tycon] = inline.Tycon
		c.representation(inline, record)
	}
	copied.Args, copied.Result, copied.Rebind = c.Types(original.Args), c.Type(original.Result), nil
	return &copied
}

func (c *copier) extension(original *Constructor, member Member) *Constructor {
	copied := c.constructor(original)
	copied.Member = member
	if result := types.Resolve(copied.Result); result.Kind == types.Con && peekDecl(result.Tycon) != nil {
		copied.Type = DeclOf(result.Tycon)
	}
	return copied
}
