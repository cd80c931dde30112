package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/diag"
	"basalt/internal/source"
	"basalt/internal/spelling"
)

// draft is a copy of a signature that is opened up along a path, so that the member there can be changed.
type draft struct {
	selves []*env.Module // the whole signature's Self, then that of each module on the way
	names  []env.Name    // what is next on the way in each
	item   env.Item
}

func components(name *ast.LongName) []*symbol.Symbol {
	if name == nil {
		return nil
	}
	return append(components(name.Prefix), name.Symbol)
}

// newDraft gives nil if the signature has no such member, and reports that unless at is nowhere. An alias
// on the way stays one, and so is not changed, unless unfold is set.
func (c *checker) newDraft(t env.ModuleType, path []*symbol.Symbol, space env.Space, unfold bool, at source.Span) *draft {
	d := &draft{}
	var holder *env.Module
	for i, step := range path {
		name := env.Name{Space: env.Modules, Symbol: step}
		if i == len(path)-1 {
			name.Space = space
		}
		_, isAlias := t.(*env.Alias)
		if isAlias {
			t = c.world.Strengthen(holder.Resolve().Type(), holder.Resolve(), true)
		}
		signature, ok := env.Expand(t).(*env.Signature)
		if !ok || step == nil || !signature.Self.Has(name) {
			c.noSuchMember(t, name, at)
			return nil
		}
		self := c.world.Instance(signature)
		if holder != nil && (unfold || !isAlias) {
			holder.Define(self.Type())
		}
		d.selves, d.names, d.item = append(d.selves, self), append(d.names, name), self.Find(name)
		if holder, ok = d.item.(*env.Module); ok {
			t = holder.Type()
		}
	}
	return d
}

func (c *checker) noSuchMember(t env.ModuleType, name env.Name, at source.Span) {
	if at.File == nil {
		return
	}
	switch signature := c.requireSignature(t, at, "constrained"); {
	case signature == nil || signature.Self.IsIncomplete():
	case name.Symbol == nil:
		c.errorf(at, "a constraint cannot be on the application of a functor")
	default:
		c.report(diag.Errorf(at, "the signature has no %s %s to constrain", name.Space, name.Symbol).
			DidYouMean(spelling.Nearest(name.Symbol.Text, signature.Self.Spellings(name.Space))))
	}
}

// result gives the changed signature. It is another copy, since checking a change may have copied the old member.
func (c *checker) result(d *draft) env.ModuleType {
	return c.world.NewSubst().ModuleType(d.selves[0].Type())
}

func spaceOf(constraint *ast.WithConstraint) env.Space {
	switch {
	case constraint.Type != nil:
		return env.Types
	case constraint.Module != nil:
		return env.Modules
	}
	return env.ModuleTypes
}

// constrain gives t with a constraint. After an error it gives what it can.
func (c *checker) constrain(t env.ModuleType, constraint *ast.WithConstraint) env.ModuleType {
	path, space := components(constraint.Name), spaceOf(constraint)
	d := c.newDraft(t, path, space, constraint.Destructive, constraint.Name.Span)
	if d == nil {
		return t
	}
	errors := c.errors
	headline := diag.Errorf(constraint.Span, "the constraint on %s does not agree with the signature", constraint.Name)
	switch item := d.item.(type) {
	case *env.TypeDecl:
		c.constrainType(item, constraint, headline)
	case *env.Module:
		c.constrainModule(item, constraint, headline)
	case *env.ModuleTypeDecl:
		before, manifest := item.Manifest(), c.moduleType(constraint.ModuleType)
		item.Define(manifest)
		m := c.newMatcher()
		m.definition(manifest, before, item.Span, constraint.Name.String())
		m.report(headline)
	}
	if c.errors == errors && !c.requireAcyclic(c.result(d), constraint.Span) {
		return env.Invalid{}
	}
	if !constraint.Destructive {
		return c.result(d)
	}
	return c.remove(c.newDraft(c.result(d), path, space, true, source.Span{}), constraint, c.errors == errors)
}

func (c *checker) constrainType(decl *env.TypeDecl, constraint *ast.WithConstraint, headline diag.Diagnostic) {
	errors := c.errors
	given, before := c.withTypeDecl(constraint.Type), *decl
	m := c.newMatcher()
	if given.IsPrivateRow() && len(given.Params) == len(decl.Params) { // it may mention itself
		given.Manifest = c.store.NewSubstitution(func(tycon *types.Tycon) *types.Tycon {
			if tycon == given.Tycon {
				return decl.Tycon
			}
			return tycon
		}).Type(given.Manifest)
	}
	switch {
	case c.errors > errors:
		decl.Manifest = c.store.Invalid
		return
	case len(given.Params) != len(decl.Params):
		m.typeFault(given, decl, arityFault(given, decl))
		m.report(headline)
		decl.Manifest = c.store.Invalid
		return
	case (decl.IsConstrained() || decl.Kind != env.Abstract) && !c.generalizes(given.Params, decl.Params):
		m.typeFault(given, decl, "its parameters have other constraints")
		m.report(headline)
		decl.Manifest = c.store.Invalid
		return
	case decl.Kind == env.Abstract && !decl.IsConstrained():
		decl.Params, decl.Manifest, decl.Private, decl.Variance = given.Params, given.Manifest, given.Private, given.Variance
	default:
		decl.Manifest = c.store.At(&given.Decl, decl.Params, given.Manifest)
		decl.Private = given.Private || decl.Private && decl.Kind != env.Abstract
	}
	decl.Immediacy = given.Immediacy
	reason := c.includeTypeDecl(decl, &before)
	if reason == "" && decl.Kind != env.Abstract {
		reason = c.incoherence(decl)
	}
	if m.typeFault(given, &before, reason); m.report(headline) && constraint.Destructive {
		c.requireReplaceable(decl, constraint.Span)
	}
}

// requireReplaceable checks a type that is defined with :=.
func (c *checker) requireReplaceable(decl *env.TypeDecl, at source.Span) {
	if decl.IsConstrained() && !isRenaming(decl) {
		c.errorf(at, "a type with constraints can be replaced only by another constructor with the same arguments")
	}
}

// isRenaming reports whether a type is just another constructor applied to the same parameters.
func isRenaming(decl *env.TypeDecl) bool {
	t := types.Resolve(decl.Manifest)
	return t.Kind == types.Con && slices.EqualFunc(t.Args, decl.Params, func(a, b *types.Type) bool { return types.Resolve(a) == types.Resolve(b) })
}

// incoherence says why a type with a manifest and a representation cannot have both, or gives "".
func (c *checker) incoherence(decl *env.TypeDecl) string {
	t := types.Resolve(decl.Manifest)
	if c.store.Expand(t).Kind == types.Invalid {
		return ""
	}
	if t.Kind != types.Con || env.DeclOf(t.Tycon) == nil || !slices.EqualFunc(t.Args, decl.Params, func(a, b *types.Type) bool { return c.store.Unify(a, b) == nil }) {
		return "it is " + kindName(decl) + ", so it can be equal only to one with the same parameters"
	}
	original := env.DeclOf(t.Tycon)
	if original.Private && !decl.Private && original.Kind != env.Abstract {
		return "a private type would be revealed"
	}
	return c.sameRepresentation(original, decl)
}

func (c *checker) constrainModule(m *env.Module, constraint *ast.WithConstraint, headline diag.Diagnostic) {
	before, given := m.Type(), c.lookupModule(constraint.Module)
	switch {
	case given == nil:
		m.Define(env.Invalid{})
		return
	case constraint.Destructive:
		m.Define(&env.Alias{Target: given})
	default:
		m.Define(c.world.Strengthen(given.Resolve().Type(), given.Resolve(), false))
	}
	c.require(given, before, headline)
}

// remove takes the member out of a draft, and puts its definition wherever it is mentioned.
func (c *checker) remove(d *draft, constraint *ast.WithConstraint, report bool) env.ModuleType {
	// Each Self on the way has its own path to the member.
	var gone []env.Item
	for i, self := range d.selves {
		var item env.Item = self
		for _, name := range d.names[i:] {
			if alias := aliasIn(self.Type(), item); alias != nil && report {
				c.report(diag.Errorf(constraint.Span, "removing %s changes the module %s, which has an alias", constraint.Name, item.Base().Name).
					With(alias.Span, "the alias"))
				report = false
			}
			item = item.(*env.Module).Find(name)
		}
		gone = append(gone, item)
	}
	result := c.world.Eliminate(d.selves[0].Type(), gone)
	if !report {
		return result.Type
	}
	if o := result.Obstacle; o != nil {
		c.report(explainObstacle(diag.Errorf(constraint.Span, "the %s %s cannot be removed, as it is needed by name", o.Culprit.Space(), constraint.Name), o))
		return result.Type
	}
	for _, application := range result.Applications {
		functor, ok := application.Functor.Shape().(*env.Functor)
		headline := diag.Errorf(constraint.Span, "without %s, the application %s is ill-typed", constraint.Name, c.itemName(application))
		if ok && functor.Param != nil && !c.require(application.Arg, functor.Param.Type(), headline) {
			break
		}
	}
	return result.Type
}

// aliasIn finds a module in a module type that is an alias of target.
func aliasIn(t env.ModuleType, target env.Item) *env.Module {
	switch t := t.(type) {
	case *env.Functor:
		return aliasIn(t.Result, target)
	case *env.Signature:
		for _, name := range t.Self.Names() {
			if name.Space != env.Modules {
				continue
			}
			m := t.Self.Find(name).(*env.Module)
			if alias, ok := m.Type().(*env.Alias); ok && alias.Target == target {
				return m
			}
			if inner := aliasIn(m.Type(), target); inner != nil {
				return inner
			}
		}
	}
	return nil
}
