package lower

import (
	"slices"

	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/types"
)

// typeDef is a declared type. What it stands for is worked out when it is first wanted.
type typeDef struct {
	function coreml.TypeFunction
	pending  func() coreml.TypeFunction
}

// get gives any to a definition that asks for itself, as one in a recursive module can.
func (l *lowering) get(d *typeDef) coreml.TypeFunction {
	if define := d.pending; define != nil {
		d.pending, d.function = nil, coreml.TypeFunction{Body: l.any}
		d.function = define()
	}
	return d.function
}

func (s *site) predefineTypes() {
	t, w := &s.typeTable, s.world
	t.types, t.free, t.datatypes = s.Types(), map[coreml.TypeID][]coreml.TyvarID{}, map[coreml.TyconID]*datatype{}
	builtin := func(name string) coreml.TypeID { return t.con(s.host.Builtin(name)) }
	t.any, t.unitType = t.con(s.AddTycon(&coreml.Tycon{Name: "any", Kind: coreml.Any})), t.tupleType()
	t.bool, t.exn, t.char, t.float = builtin("bool"), builtin("exn"), builtin("char8"), builtin("real64")
	t.int, t.int32, t.int64, t.nativeint = builtin("int63"), builtin("int32"), builtin("int64"), builtin("word64")
	s.Tycon(t.head(t.int)).Name, s.Tycon(t.head(t.float)).Name = "int", "float" // as reports and messages say
	t.array, t.vector = s.host.Builtin("array"), s.host.Builtin("vector")
	t.false, t.true = s.host.Constructor("false"), s.host.Constructor("true")
	t.string = t.con(t.vector, t.char)
	t.bytes = t.con(s.AddTycon(&coreml.Tycon{Name: "bytes", Kind: coreml.Array, Bits: 8, Params: s.newTyvars(1)}), t.char)
	t.variants.typ = t.con(s.AddTycon(&coreml.Tycon{Name: "variant", Kind: coreml.Data}))

	for decl, id := range map[*env.TypeDecl]coreml.TypeID{
		w.Int: t.int, w.Char: t.char, w.String: t.string, w.Bytes: t.bytes, w.Float: t.float, w.Bool: t.bool, w.Unit: t.unitType,
		w.Exn: t.exn, w.Nativeint: t.nativeint, w.Int32: t.int32, w.Int64: t.int64, w.FloatArray: t.con(t.array, t.float),
		w.ExtensionConstructor: t.int,
	} {
		s.bind(decl, &typeDef{function: coreml.TypeFunction{Body: id}})
	}
	element := s.newTyvars(1)
	s.bind(w.Array, &typeDef{function: coreml.TypeFunction{Params: element, Body: t.con(t.array, t.tyvar(element[0]))}})
	s.bind(w.List, s.newType(w.List))
	s.bind(w.Option, s.newType(w.Option))
	s.bind(w.Lazy, &typeDef{pending: func() coreml.TypeFunction {
		return s.get(s.libraryMember(core, env.Types, "suspension").(*typeDef))
	}})
}

func (l *lowering) newTyvars(count int) []coreml.TyvarID {
	vars := make([]coreml.TyvarID, count)
	for i := range vars {
		vars[i] = l.NewTyvar()
	}
	return vars
}

// typeOf lowers a type.
func (s *site) typeOf(t *types.Type) coreml.TypeID {
	t = types.Resolve(t)
	id := s.scope.lowered[t]
	if id == 0 {
		id = s.lowerType(t)
		put(&s.scope.lowered, t, id)
	}
	return id
}

func (s *site) lowerType(t *types.Type) coreml.TypeID {
	switch t.Kind {
	case types.Var:
		if id := lookup(s.scope, func(s *scope) map[*types.Type]coreml.TypeID { return s.vars }, t); id != 0 {
			return id
		}
		return s.soleInstance(t)
	case types.Arrow:
		return s.arrow(s.typeOf(t.Args[0]), s.typeOf(t.Args[1]))
	case types.Record:
		return s.tupleType(mapped(t.Args, s.typeOf)...)
	case types.Variant:
		return s.variants.typ
	case types.Con:
		if decl := env.DeclOf(t.Tycon); decl != nil && decl.Package == nil {
			return s.applyType(s.typeFunction(decl), t.Args)
		}
	}
	return s.any
}

// soleInstance gives the one type at which a variable that nothing binds is used, or else any. Thus the x of
// `let x = input_value channel in x + 1` is an int, although OCaml generalizes it.
func (s *site) soleInstance(v *types.Type) coreml.TypeID {
	instances := s.checked.InstancesOf(v)
	if instances == nil {
		return s.any
	}
	ahead := s.in(s.scope.child()) // the uses may mention types that are not yet declared
	put(&ahead.scope.vars, v, s.any)
	if lowered := slices.Compact(mapped(instances, ahead.typeOf)); len(lowered) == 1 {
		return lowered[0]
	}
	return s.any
}

// applyType lowers only the arguments that matter, since the others may lead back to the type.
func (s *site) applyType(f coreml.TypeFunction, args []*types.Type) coreml.TypeID {
	if len(s.freeIn(f.Body)) == 0 {
		return f.Body
	}
	return s.instantiate(f, mapped(args, s.typeOf))
}

// typeFunction gives the meaning of a type, which its path leads to whatever signatures hide.
func (s *site) typeFunction(decl *env.TypeDecl) coreml.TypeFunction {
	if decl.InlineOf != nil { // an inline record is the value that its constructor builds
		return s.over(decl.Params, decl.InlineOf.Result)
	}
	if decl == s.world.Unit && s.twins.impure[decl] && !s.inLibrary() {
		return coreml.TypeFunction{Body: s.any}
	}
	if d, placed := s.meaningOf(decl).(*typeDef); placed {
		return s.get(d)
	}
	return s.get(s.unplaced(decl))
}

// unplaced gives a type of which only the declaration is known.
func (s *site) unplaced(decl *env.TypeDecl) *typeDef {
	d := lookup(s.scope, func(s *scope) map[*env.TypeDecl]*typeDef { return s.unplaced }, decl)
	if d == nil {
		d = s.newType(decl)
		put(&s.scope.unplaced, decl, d)
	}
	return d
}

// under gives a site where some variables are the tyvars.
func (s *site) under(vars []*types.Type, tyvars []coreml.TyvarID) *site {
	inner := s.scope.child()
	for i, v := range vars {
		put(&inner.vars, types.Resolve(v), s.tyvar(tyvars[i]))
	}
	return s.in(inner)
}

// over lowers a type as a function of some variables.
func (s *site) over(vars []*types.Type, body *types.Type) coreml.TypeFunction {
	if len(vars) == 0 {
		return coreml.TypeFunction{Body: s.typeOf(body)}
	}
	params := s.newTyvars(len(vars))
	return coreml.TypeFunction{Params: params, Body: s.under(vars, params).typeOf(body)}
}

func varsOf(binder *types.Binder) []*types.Type {
	if binder == nil {
		return nil
	}
	return binder.Vars
}

func (s *site) newType(decl *env.TypeDecl) *typeDef {
	return &typeDef{pending: func() coreml.TypeFunction {
		isData := decl.Kind == env.Variant || decl.Kind == env.Record
		if decl.Manifest != nil {
			if f := s.over(decl.Params, decl.Manifest); !isData || f.Body != s.any {
				return f
			}
		}
		if f, isGuest := s.lodge(decl); isGuest {
			return f
		}
		switch {
		case isData:
			return s.newDatatype(decl)
		case decl.Kind == env.Extensible:
			return coreml.TypeFunction{Body: s.exn}
		}
		return coreml.TypeFunction{Body: s.any}
	}}
}

// declareType gives the meaning of a type that a structure declares.
func (s *site) declareType(decl *env.TypeDecl) *typeDef {
	switch {
	case s.inLibrary() && decl.Kind == env.Abstract && decl.Manifest == nil:
		return s.newForeignType(decl)
	case s.twins.impure[decl] && !s.inLibrary():
		return &typeDef{function: coreml.TypeFunction{Body: s.any}}
	case s.scope.shared == nil || decl.Kind == env.Abstract:
		return s.newType(decl)
	case s.scope.shared[decl] == nil:
		s.scope.shared[decl] = s.newType(decl)
	}
	return s.scope.shared[decl]
}
