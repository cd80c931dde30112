package lower

import (
	"slices"

	"basalt/elaborate/coreml"
)

// typeTable makes and takes apart CoreML types.
type typeTable struct {
	types *coreml.Types
	free  map[coreml.TypeID][]coreml.TyvarID

	any, unitType, bool, exn, char, string, bytes, float coreml.TypeID
	int, int32, int64, nativeint                         coreml.TypeID
	array, vector                                        coreml.TyconID
	false, true                                          coreml.ConID

	datatypes  map[coreml.TyconID]*datatype
	unfinished []*datatype
	variants   variants
	outcome    coreml.TyconID // see outcomeOf
}

func (t *typeTable) con(tycon coreml.TyconID, args ...coreml.TypeID) coreml.TypeID {
	return t.types.Intern(coreml.Type{Kind: coreml.ConType, Tycon: tycon, Args: args})
}

func (t *typeTable) arrow(from, to coreml.TypeID) coreml.TypeID {
	return t.types.Intern(coreml.Type{Kind: coreml.ArrowType, Args: []coreml.TypeID{from, to}})
}

func (t *typeTable) tupleType(fields ...coreml.TypeID) coreml.TypeID {
	return t.types.Intern(coreml.Type{Kind: coreml.RecordType, Args: fields})
}

func (t *typeTable) tyvar(v coreml.TyvarID) coreml.TypeID {
	return t.types.Intern(coreml.Type{Kind: coreml.VarType, Tyvar: v})
}

func (t *typeTable) anys(count int) []coreml.TypeID {
	return slices.Repeat([]coreml.TypeID{t.any}, count)
}

// head gives a type's constructor, or zero.
func (t *typeTable) head(id coreml.TypeID) coreml.TyconID { return t.types.Get(id).Tycon }

func (t *typeTable) parts(id coreml.TypeID) []coreml.TypeID { return t.types.Get(id).Args }

// asArrow gives the parameter and result of a function type, and any for those of another.
func (t *typeTable) asArrow(id coreml.TypeID) (from, to coreml.TypeID) {
	if shape := t.types.Get(id); shape.Kind == coreml.ArrowType {
		return shape.Args[0], shape.Args[1]
	}
	return t.any, t.any
}

// like gives the first of candidates that has the head of general, or else general.
func (t *typeTable) like(general coreml.TypeID, candidates ...coreml.TypeID) coreml.TypeID {
	for _, candidate := range candidates {
		if sameHead(t.types.Get(general), t.types.Get(candidate)) {
			return candidate
		}
	}
	return general
}

func sameHead(a, b coreml.Type) bool {
	return a.Kind == b.Kind && a.Tycon == b.Tycon && a.Tyvar == b.Tyvar && len(a.Args) == len(b.Args)
}

// freeIn lists the variables of a type, in order of number.
func (t *typeTable) freeIn(id coreml.TypeID) []coreml.TyvarID {
	free, known := t.free[id]
	if !known {
		shape := t.types.Get(id)
		if shape.Kind == coreml.VarType {
			free = append(free, shape.Tyvar)
		}
		for _, arg := range shape.Args {
			free = append(free, t.freeIn(arg)...)
		}
		slices.Sort(free)
		free = slices.Compact(free)
		t.free[id] = free
	}
	return free
}

// instantiate gives the body of f with args for its parameters.
func (t *typeTable) instantiate(f coreml.TypeFunction, args []coreml.TypeID) coreml.TypeID {
	if len(f.Params) == 0 {
		return f.Body
	}
	done := map[coreml.TypeID]coreml.TypeID{}
	var replace func(id coreml.TypeID) coreml.TypeID
	replace = func(id coreml.TypeID) coreml.TypeID {
		shape := t.types.Get(id)
		if at := slices.Index(f.Params, shape.Tyvar); at >= 0 {
			return args[at]
		}
		if len(shape.Args) == 0 || len(t.freeIn(id)) == 0 {
			return id
		}
		if done[id] == 0 {
			shape.Args = mapped(shape.Args, replace)
			done[id] = t.types.Intern(shape)
		}
		return done[id]
	}
	return replace(f.Body)
}

// vaguest gives the body of f with any for each parameter.
func (t *typeTable) vaguest(f coreml.TypeFunction) coreml.TypeID {
	return t.instantiate(f, t.anys(len(f.Params)))
}

// argumentsFor gives the arguments that make the body of f most like wanted. Parts of the two are
// compared if their heads correspond.
func (t *typeTable) argumentsFor(f coreml.TypeFunction, wanted coreml.TypeID, correspond func(a, b coreml.Type) bool) []coreml.TypeID {
	if len(f.Params) == 0 {
		return nil
	}
	args, done := make([]coreml.TypeID, len(f.Params)), map[coreml.TypeID]bool{}
	var match func(general, actual coreml.TypeID)
	match = func(general, actual coreml.TypeID) {
		a, b := t.types.Get(general), t.types.Get(actual)
		if at := slices.Index(f.Params, a.Tyvar); at >= 0 && args[at] == 0 {
			args[at] = actual
		}
		if len(a.Args) > 0 && !done[general] && correspond(a, b) {
			done[general] = true
			for i, arg := range a.Args {
				match(arg, b.Args[i])
			}
		}
	}
	match(f.Body, wanted)
	for i, arg := range args {
		if arg == 0 {
			args[i] = t.any
		}
	}
	return args
}
