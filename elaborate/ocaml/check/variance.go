package check

import (
	"slices"

	"basalt/elaborate/ocaml/ast"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/types"
	"basalt/internal/source"
)

const eitherSign = types.MayPositive | types.MayNegative

// composeVariance gives the variance of a parameter, of variance inner, of a type in a place of variance outer.
func composeVariance(outer, inner types.Variance) (v types.Variance) {
	when := func(a, b, result types.Variance) {
		if outer&a != 0 && inner&b != 0 {
			v |= result
		}
	}
	for _, signs := range [2][2]types.Variance{{types.MayPositive, types.MayNegative}, {types.Positive, types.Negative}} {
		plus, minus := signs[0], signs[1]
		when(plus, plus, plus)
		when(minus, minus, plus)
		when(plus, minus, minus)
		when(minus, plus, minus)
	}
	when(types.MayWeak, eitherSign, types.MayWeak)
	when(eitherSign, types.MayWeak, types.MayWeak)
	when(types.Injective, types.Injective, types.Injective)
	when(types.SurelyInvariant, types.Injective, types.Invariant)
	when(types.Positive|types.Negative, types.SurelyInvariant, types.Invariant)
	return v
}

// occurrences holds the variance of each node of some types.
type occurrences map[*types.Type]types.Variance

func (o occurrences) add(t *types.Type, v types.Variance) {
	if t = types.Resolve(t); t.IsGround() || v&^o[t] == 0 {
		return
	}
	v |= o[t]
	o[t] = v
	if t.Kind == types.Variant {
		row := t.Row()
		for _, tag := range row.Tags {
			for _, arg := range tag.Args {
				if tag.Present {
					o.add(arg, v)
				} else {
					o.add(arg, v&types.UnknownVariance)
				}
			}
		}
		o.add(row.More, v)
		return
	}
	for i, arg := range t.Args {
		switch {
		case t.Kind == types.Con && t.Tycon.Decl().Package != nil:
			o.add(arg, composeVariance(v, types.Invariant))
		case t.Kind == types.Con:
			o.add(arg, composeVariance(v, t.Tycon.Decl().VarianceOf(i)))
		case t.Kind == types.Arrow && i == 0:
			o.add(arg, composeVariance(v, types.Contravariant))
		default:
			o.add(arg, v)
		}
	}
}

// promisedVariance gives the most that a parameter's marks allow.
func promisedVariance(param ast.TypeParam) (v types.Variance) {
	if param.Injective {
		v = types.Injective
	}
	switch {
	case param.Covariant:
		return v | types.MayPositive
	case param.Contravariant:
		return v | types.MayNegative | types.MayWeak
	}
	return v | types.UnknownVariance
}

// sureVariance gives the variance of a parameter that is used in all the ways that are promised.
func sureVariance(promised types.Variance) types.Variance {
	switch promised & eitherSign {
	case types.MayPositive:
		return types.Covariant
	case types.MayNegative:
		return types.Contravariant
	}
	return types.Invariant
}

// varianceCase is a body over some parameters: a whole declaration, or one constructor of a GADT.
type varianceCase struct {
	params []*types.Type
	parts  []*types.Type
	body   occurrences // of the parts
	gadt   bool
	span   source.Span
}

func (each *varianceCase) add(t *types.Type, v types.Variance) {
	each.parts = append(each.parts, t)
	each.body.add(t, v)
}

func (each *varianceCase) addFields(fields []*env.Field) {
	for _, field := range fields {
		if field.Mutable {
			each.add(field.Type, types.Invariant)
		} else {
			each.add(field.Type, types.Covariant)
		}
	}
}

func (each *varianceCase) addArguments(con *env.Constructor) {
	if con.Inline != nil {
		each.addFields(con.Inline.Fields)
		return
	}
	for _, arg := range con.Args {
		each.add(arg, types.Covariant)
	}
}

func varianceCases(decl *env.TypeDecl) []varianceCase {
	whole := varianceCase{params: decl.Params, body: occurrences{}, span: decl.Span}
	if decl.Manifest != nil {
		whole.add(decl.Manifest, types.Covariant)
	}
	whole.addFields(decl.Fields)
	var cases []varianceCase
	for _, con := range decl.Constructors {
		if con.GADT {
			cases = append(cases, constructorCase(con))
		} else {
			whole.addArguments(con)
		}
	}
	return slices.Insert(cases, 0, whole)
}

func constructorCase(con *env.Constructor) varianceCase {
	own := varianceCase{params: types.Resolve(con.Result).Args, body: occurrences{}, gadt: con.GADT, span: con.Span}
	own.addArguments(con)
	return own
}

// inferVariance finds the least variances that agree with some declarations, and checks their marks.
func (c *checker) inferVariance(decls []*env.TypeDecl, list []*ast.TypeDecl) {
	promises := make([][]types.Variance, len(decls))
	for i, decl := range decls {
		decl.Variance = make([]types.Variance, len(decl.Params))
		for _, param := range list[i].Params {
			promises[i] = append(promises[i], promisedVariance(param))
		}
	}
	for round, changed := 0, true; changed; round++ {
		changed = false
		for i := range decls {
			if round%2 == 0 { // so that a chain of types takes few rounds, whichever way it runs
				i = len(decls) - 1 - i
			}
			changed = len(decls[i].Params) > 0 && raiseVariance(decls[i], promises[i]) || changed
		}
	}
	for i, decl := range decls {
		if len(decl.Params) > 0 && !c.provisional && (decl.Manifest != nil || decl.Kind != env.Abstract) {
			for _, each := range varianceCases(decl) {
				c.checkVariance(each, promises[i], decl.Kind == env.Abstract)
			}
		}
	}
}

// raiseVariance adds to a declaration's variance what its body shows now, and reports whether that is news.
func raiseVariance(decl *env.TypeDecl, promises []types.Variance) (changed bool) {
	opaque := decl.Manifest == nil && (decl.Kind == env.Abstract || decl.Kind == env.Extensible)
	for _, each := range varianceCases(decl) {
		for i, promised := range promises {
			param := types.Resolve(each.params[i])
			v := each.body[param]
			switch {
			case opaque:
				v = promised
			case param.Kind != types.Var && (decl.Nominal || decl.Private):
				v |= sureVariance(promised)
			case param.Kind != types.Var:
				v |= promised&types.UnknownVariance | injectivityThrough(param, each.body)
			case each.gadt || decl.Private:
				v |= promised & types.UnknownVariance
			}
			if decl.Nominal {
				if v |= types.Injective; v&types.Positive != 0 && v&types.Negative != 0 {
					v = types.Invariant
				}
			}
			changed = changed || v&^decl.Variance[i] != 0
			decl.Variance[i] |= v
		}
	}
	return changed
}

// injectivityThrough gives Injective if a body determines a constrained parameter.
func injectivityThrough(param *types.Type, body occurrences) types.Variance {
	v := types.Injective
	types.Walk(param, func(t *types.Type) bool {
		if t.Kind == types.Var {
			v &= body[t]
		}
		return body[t]&types.Injective == 0
	})
	return v
}
