package check

import (
	"fmt"
	"slices"

	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/types"
)

// Each comparison here gives the reason why a declaration fails its specification, or "".

// equalTypes reports whether two lists of types are the same but for the names of their Vars.
func (c *checker) equalTypes(as, bs []*types.Type) bool {
	return len(as) == len(bs) && c.generalizes(as, bs) && c.generalizes(bs, as)
}

// generalizes reports whether some types can be put for the Vars of general to make it specific.
func (c *checker) generalizes(general, specific []*types.Type) bool {
	c.store.Tick()
	copier := c.store.NewInstance()
	for i, t := range copier.Types(general) {
		if c.store.Unify(t, specific[i]) != nil {
			return false
		}
	}
	return true
}

func kindName(decl *env.TypeDecl) string {
	if decl.Kind == env.Abstract && decl.Manifest != nil {
		return "an abbreviation"
	}
	return [...]string{env.Abstract: "an abstract type", env.Variant: "a variant", env.Record: "a record", env.Extensible: "an extensible type"}[decl.Kind]
}

func arityFault(own, spec *env.TypeDecl) string {
	return fmt.Sprintf("it has %s, not %d", counted(len(own.Params), "parameter"), len(spec.Params))
}

func isInvalidType(decl *env.TypeDecl) bool {
	return decl.Manifest != nil && types.Resolve(decl.Manifest).Kind == types.Invalid
}

// includeTypeDecl compares a type with a specification whose mentions of itself are of own.
func (c *checker) includeTypeDecl(own, spec *env.TypeDecl) string {
	switch {
	case isInvalidType(own) || isInvalidType(spec):
		return ""
	case len(own.Params) != len(spec.Params):
		return arityFault(own, spec)
	case (own.IsConstrained() || spec.IsConstrained()) && !c.equalTypes(own.Params, spec.Params):
		return "its parameters have other constraints"
	case own.Private && !spec.Private && own.Kind == spec.Kind && spec.Kind != env.Abstract:
		return "it is private, and would be revealed"
	}
	reason := c.manifestFault(own, spec)
	if reason == "" && spec.Kind != env.Abstract {
		reason = c.sameRepresentation(own, spec)
	}
	if reason == "" && spec.Kind == env.Abstract && spec.Immediacy > c.immediacyOf(c.con(own, own.Params...)) {
		reason = "it is not immediate"
	}
	if reason == "" {
		reason = c.varianceFault(own, spec)
	}
	return reason
}

func (c *checker) manifestFault(own, spec *env.TypeDecl) string {
	if spec.Manifest == nil {
		return ""
	}
	self := c.store.Con(own.Tycon, spec.Params...)
	if spec.IsPrivateRow() {
		return c.privateRowFault(self, spec)
	}
	for t := self; c.store.Unify(t, spec.Manifest) != nil; {
		if t = c.store.Expand(t); spec.Abbreviates() || t.Kind != types.Con || t.Tycon.Decl().Manifest == nil || t.Tycon.Decl().IsPrivateRow() {
			return c.unequalFault(own, self, spec.Manifest)
		}
		t = c.store.At(t.Tycon.Decl(), t.Args, t.Tycon.Decl().Manifest)
	}
	return ""
}

func (c *checker) unequalFault(own *env.TypeDecl, self, expected *types.Type) string {
	p := c.printer()
	switch {
	case own.Abbreviates():
		return fmt.Sprintf("it is %s, not %s", p.Type(c.store.ExpandOnce(self)), p.Type(expected))
	case own.Manifest != nil:
		return "it is private, so it is not equal to " + p.Type(expected)
	}
	return fmt.Sprintf("it is %s of its own, not %s", kindName(own), p.Type(expected))
}

// privateRowFault checks that a type lies within the bounds of a private row.
func (c *checker) privateRowFault(self *types.Type, spec *env.TypeDecl) string {
	bounds := types.Resolve(spec.Manifest).Row()
	row, ok := c.store.RowOf(self)
	switch {
	case !ok:
		return "it is not a polymorphic variant"
	case row.More.Kind == types.Var:
		return "its row is a variable"
	case bounds.Closed && !row.Closed:
		return "it may have more tags than are allowed"
	}
	for _, tag := range row.Tags {
		if bounds.Closed && bounds.Find(tag.Name) == nil {
			return fmt.Sprintf("the tag `%s is not allowed", tag.Name)
		}
	}
	for _, bound := range bounds.Tags {
		tag := row.Find(bound.Name)
		if bound.Present && (tag == nil || !tag.Present) {
			return fmt.Sprintf("the tag `%s is missing", bound.Name)
		}
		if tag != nil && (tag.Constant != bound.Constant || !slices.EqualFunc(tag.Args, bound.Args, func(a, b *types.Type) bool { return c.store.Unify(a, b) == nil })) {
			return fmt.Sprintf("the tag `%s has another argument", bound.Name)
		}
	}
	return ""
}

// sameRepresentation compares the constructors or fields of two types of one arity.
func (c *checker) sameRepresentation(own, spec *env.TypeDecl) string {
	switch {
	case own.Kind != spec.Kind:
		return fmt.Sprintf("it is %s, not %s", kindName(own), kindName(spec))
	case own.Unboxed != spec.Unboxed:
		return "only one of the two is [@@unboxed]"
	case own.Kind == env.Record:
		return c.fieldsFault(own.Fields, spec.Fields, own.Params, spec.Params)
	}
	if reason := namesFault(own.Constructors, spec.Constructors); reason != "" {
		return reason
	}
	for i, constructor := range own.Constructors {
		if reason := c.constructorFault(constructor, spec.Constructors[i]); reason != "" {
			return fmt.Sprintf("in the constructor %s, %s", constructor.Name, reason)
		}
	}
	return ""
}

// namesFault compares the names of constructors or fields, and their order.
func namesFault[T env.Item](own, spec []T) string {
	sameName := func(a, b T) bool { return a.Base().Name == b.Base().Name }
	if slices.EqualFunc(own, spec, sameName) {
		return ""
	}
	onlyIn := func(these, those []T) env.Item {
		for _, item := range these {
			if !slices.ContainsFunc(those, func(other T) bool { return sameName(item, other) }) {
				return item
			}
		}
		return nil
	}
	switch missing, extra := onlyIn(spec, own), onlyIn(own, spec); {
	case missing != nil && extra != nil:
		return fmt.Sprintf("it has the %s %s, and lacks %s", extra.Space(), extra.Base().Name, missing.Base().Name)
	case missing != nil:
		return fmt.Sprintf("the %s %s is missing", missing.Space(), missing.Base().Name)
	case extra != nil:
		return fmt.Sprintf("the %s %s is not expected", extra.Space(), extra.Base().Name)
	}
	return fmt.Sprintf("its %ss are in another order", own[0].Space())
}

// fieldsFault compares fields. The variables of the two contexts correspond.
func (c *checker) fieldsFault(own, spec []*env.Field, ownContext, specContext []*types.Type) string {
	if reason := namesFault(own, spec); reason != "" {
		return reason
	}
	ownAll, specAll := slices.Clone(ownContext), slices.Clone(specContext)
	for i, field := range own {
		ownAll, specAll = append(ownAll, field.Type), append(specAll, spec[i].Type)
		switch {
		case field.Mutable != spec[i].Mutable:
			return fmt.Sprintf("the field %s is mutable in only one of the two", field.Name)
		case !c.equalTypes(append(slices.Clip(ownContext), field.Type), append(slices.Clip(specContext), spec[i].Type)):
			p := c.printer()
			return fmt.Sprintf("the field %s has type %s, not %s", field.Name, p.Type(field.Type), p.Type(spec[i].Type))
		}
	}
	if len(own) > 1 && own[0].Record.InlineOf != nil && !c.equalTypes(ownAll, specAll) {
		return "the fields share their type variables in another way"
	}
	return ""
}

func (c *checker) constructorFault(own, spec *env.Constructor) string {
	ownResult, specResult := types.Resolve(own.Result).Args, types.Resolve(spec.Result).Args
	switch {
	case own.GADT != spec.GADT:
		return "only one of the two gives a result type"
	case (own.Inline == nil) != (spec.Inline == nil):
		return "only one of the two has an inline record"
	case len(own.Args) != len(spec.Args):
		return fmt.Sprintf("the number of arguments is %d, not %d", len(own.Args), len(spec.Args))
	case own.GADT && !c.equalTypes(ownResult, specResult):
		p := c.printer()
		return fmt.Sprintf("the result is %s, not %s", p.Type(own.Result), p.Type(spec.Result))
	case own.Inline != nil:
		return c.fieldsFault(own.Inline.Fields, spec.Inline.Fields, ownResult, specResult)
	case !c.equalTypes(slices.Concat(ownResult, own.Args), slices.Concat(specResult, spec.Args)):
		p := c.printer()
		return fmt.Sprintf("the argument is %s, not %s", p.Type(c.product(own.Args)), p.Type(c.product(spec.Args)))
	}
	return ""
}

func (c *checker) product(factors []*types.Type) *types.Type {
	if len(factors) == 1 {
		return factors[0]
	}
	return c.store.Tuple(factors)
}

func (c *checker) includeExtension(own, spec *env.Constructor) string {
	switch {
	case c.store.Expand(own.Result).Tycon != c.store.Expand(spec.Result).Tycon && !c.equalTypes([]*types.Type{own.Result}, []*types.Type{spec.Result}):
		return fmt.Sprintf("it extends %s, not %s", c.itemName(own.Type), c.itemName(spec.Type))
	case own.Private && !spec.Private:
		return "it is private, and would be revealed"
	}
	return c.constructorFault(own, spec)
}

// varianceFault checks the variances that a specification declares and its definition does not imply.
func (c *checker) varianceFault(own, spec *env.TypeDecl) string {
	const bounds = types.MayPositive | types.MayNegative
	abstract := spec.Private || spec.Kind == env.Abstract && spec.Manifest == nil
	for i, param := range spec.Params {
		has, wanted := own.VarianceOf(i), spec.VarianceOf(i)
		exact := spec.Kind == env.Extensible && spec.Manifest == nil || types.Resolve(param).Kind != types.Var
		switch {
		case abstract && has&bounds&^wanted != 0, !abstract && exact && has&bounds != wanted&bounds:
			return fmt.Sprintf("its parameter %d is %s, not %s", i+1, varianceText(has), varianceText(wanted))
		case abstract && spec.Manifest == nil && wanted&^has&types.Injective != 0:
			return fmt.Sprintf("it is not injective in its parameter %d", i+1)
		}
	}
	return ""
}
