package check

import (
	"slices"

	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/typed"
	"basalt/elaborate/types"
)

// rebuilder finds the type that a pattern would have as an expression, which `as` gives to its name.
// Thus the x of `None as x` is an option of anything.
type rebuilder struct {
	*checker
	annotated map[typed.Pattern]*types.Type
	clashed   bool
}

func (c *checker) rebuiltType(p typed.Pattern, annotated map[typed.Pattern]*types.Type) *types.Type {
	r := rebuilder{checker: c, annotated: annotated}
	if t := r.rebuild(p); !r.clashed {
		return t
	}
	return p.Base().Type
}

func (r *rebuilder) join(a, b *types.Type) { r.clashed = r.clashed || r.store.Unify(a, b) != nil }

func (r *rebuilder) rebuild(tree typed.Pattern) *types.Type {
	written := r.annotated[tree]
	if written == nil {
		return r.shape(tree)
	}
	if types.Unknowns(written) != nil {
		r.join(written, r.shape(tree))
	}
	return written
}

func (r *rebuilder) shape(tree typed.Pattern) *types.Type {
	own := tree.Base().Type
	switch p := tree.(type) {
	case *typed.AnyPat:
		if decl := r.declOf(own); decl != nil && decl.InlineOf != nil {
			return r.record(decl, own, nil)
		}
	case *typed.VarPat:
		if p.Pattern != nil {
			return r.rebuild(p.Pattern)
		}
		return r.rebuild(&typed.AnyPat{Node: p.Node})
	case *typed.TuplePat:
		parts := r.store.Slice(len(p.Elems))
		for i, elem := range p.Elems {
			parts[i] = r.rebuild(elem)
		}
		return r.store.Tuple(parts)
	case *typed.RecordPat:
		return r.record(r.declOf(own), own, p.Fields)
	case *typed.ConstructPat:
		if k := p.Constructor; len(existentials(k)) == 0 && !k.Private && !k.Type.Private {
			copier := r.store.NewInstance()
			params, result := copier.Types(k.Args), copier.Type(k.Result)
			for i, arg := range p.Args {
				r.join(params[i], r.rebuild(arg))
			}
			return result
		}
	case *typed.VariantPat:
		result, arg := r.tagType(types.Tag{Name: p.Tag, Present: true, Constant: p.Arg == nil})
		if arg != nil {
			r.join(arg, r.rebuild(p.Arg))
		}
		return result
	case *typed.OrPat:
		result := r.store.NewUnknown()
		for _, alternative := range p.Alternatives {
			r.join(result, r.rebuild(alternative))
		}
		return result
	}
	return own
}

// record keeps the types of the fields that are mutable, polymorphic or not named.
func (r *rebuilder) record(decl *env.TypeDecl, own *types.Type, named []typed.FieldPat) *types.Type {
	if decl == nil || decl.Private || len(decl.Params) == 0 {
		return own
	}
	result := r.instanceOf(decl)
	args, ownArgs := result.Args, r.store.Expand(own).Args
	for _, f := range decl.Fields {
		at := slices.IndexFunc(named, func(field typed.FieldPat) bool { return field.Field.Index == f.Index })
		if at >= 0 && !f.Mutable && f.Vars == nil {
			r.join(r.fieldScheme(f, args).Body, r.rebuild(named[at].Pattern))
		} else {
			r.join(r.fieldScheme(f, args).Body, r.fieldScheme(f, ownArgs).Body)
		}
	}
	return result
}
