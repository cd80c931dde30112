package env

import (
	"strings"

	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/internal/source"
)

// partsPerMember is what a copy of a member counts against the store's budget.
const partsPerMember = 4

// World makes the modules and type declarations of one program, and holds those that are predefined.
type World struct {
	Store *types.Store
	// Predefined has the types below, and the predefined exceptions. Their paths are Idents.
	Predefined *Module

	Int, Char, String, Bytes, Float, Bool, Unit, Exn, Array, List, Option *TypeDecl
	Nativeint, Int32, Int64, Lazy, FloatArray, ExtensionConstructor       *TypeDecl

	symbols *symbol.Table
}

// NewWorld declares the predefined types and exceptions.
func NewWorld(store *types.Store, symbols *symbol.Table) *World {
	w := &World{Store: store, symbols: symbols}
	w.Predefined = w.NewSelf()
	w.Int, w.Char, w.String, w.Bytes = w.primitive("int"), w.primitive("char"), w.primitive("string"), w.primitive("bytes")
	w.Float, w.Bool, w.Unit, w.Exn = w.primitive("float"), w.primitive("bool"), w.primitive("unit"), w.primitive("exn")
	w.Nativeint, w.Int32, w.Int64 = w.primitive("nativeint"), w.primitive("int32"), w.primitive("int64")
	w.FloatArray, w.ExtensionConstructor = w.primitive("floatarray"), w.primitive("extension_constructor")
	w.Array, w.Lazy = w.primitive("array", types.Invariant), w.primitive("lazy_t", types.Covariant)
	w.List, w.Option = w.primitive("list", types.Covariant), w.primitive("option", types.Covariant)
	w.Exn.Kind = Extensible
	for _, decl := range []*TypeDecl{w.Int, w.Char, w.Bool, w.Unit} {
		decl.Immediacy = Immediate
	}
	w.constructor(w.Bool, "false")
	w.constructor(w.Bool, "true")
	w.constructor(w.Unit, "()")
	w.constructor(w.List, "[]")
	w.constructor(w.List, "::", w.List.Params[0], store.Con(w.List.Tycon, w.List.Params...))
	w.constructor(w.Option, "None")
	w.constructor(w.Option, "Some", w.Option.Params[0])
	for _, decl := range []*TypeDecl{w.Int, w.Char, w.String, w.Bytes, w.Float, w.Bool, w.Unit, w.Exn, w.Array, w.List, w.Option,
		w.Nativeint, w.Int32, w.Int64, w.Lazy, w.FloatArray, w.ExtensionConstructor} {
		w.Predefined.Add(decl)
	}
	text, number := store.Con(w.String.Tycon), store.Con(w.Int.Tycon)
	w.exceptions("Out_of_memory Stack_overflow Not_found End_of_file Division_by_zero Sys_blocked_io")
	w.exceptions("Invalid_argument Failure Sys_error", text)
	w.exceptions("Match_failure Assert_failure Undefined_recursive_module", store.Tuple([]*types.Type{text, number, number}))
	return w
}

// Symbol interns a name.
func (w *World) Symbol(name string) *symbol.Symbol { return w.symbols.Intern(name) }

func (w *World) predefined(name string) Member {
	return NewMember(w.symbols.Intern(name), source.Span{})
}

func (w *World) primitive(name string, variance ...types.Variance) *TypeDecl {
	decl := w.NewType(w.predefined(name), len(variance))
	decl.Params, decl.Variance, decl.Nominal = w.Store.NewVars(len(variance), false), variance, true
	return decl
}

func (w *World) constructor(decl *TypeDecl, name string, args ...*types.Type) {
	decl.Kind = Variant
	decl.Constructors = append(decl.Constructors, &Constructor{
		Member: Member{Name: w.symbols.Intern(name)}, Type: decl, Index: len(decl.Constructors),
		Binder: types.NewBinder(decl.Params), Args: args, Result: w.Store.Con(decl.Tycon, decl.Params...),
	})
}

func (w *World) exceptions(names string, args ...*types.Type) {
	for name := range strings.FieldsSeq(names) {
		w.Predefined.Add(&Constructor{Member: w.predefined(name), Type: w.Exn, Index: -1, Args: args, Result: w.Store.Con(w.Exn.Tycon)})
	}
}

// owner leads from a type constructor back to its declaration.
type owner struct{ decl *TypeDecl }

func (o owner) Tycon() *types.Tycon { return o.decl.Tycon }

// NewType gives an abstract type, as old as the present, for the caller to fill in.
func (w *World) NewType(member Member, arity int) *TypeDecl {
	decl := &TypeDecl{Member: member}
	decl.Tycon = &types.Tycon{Arity: arity, Time: w.Store.Now(), Span: member.Span, Owner: owner{decl}}
	if member.Name != nil {
		decl.Tycon.Name = member.Name.Text
	}
	decl.Decl.Owner = decl.Tycon.Owner
	decl.Tycon.Declare(&decl.Decl)
	return decl
}

// InvalidType gives a type that stands for one with an error.
func (w *World) InvalidType(member Member, arity int) *TypeDecl {
	decl := w.NewType(member, arity)
	decl.Params, decl.Manifest = w.Store.NewVars(arity, false), w.Store.Invalid
	return decl
}

// DeclOf gives the declaration of a type constructor, or nil if inference made it up.
func DeclOf(tycon *types.Tycon) *TypeDecl {
	decl := peekDecl(tycon)
	if decl != nil {
		decl.fill()
	}
	return decl
}

func peekDecl(tycon *types.Tycon) *TypeDecl {
	o, _ := tycon.Owner.(owner)
	return o.decl
}

// original follows a module type that is only another name for one.
func (d *ModuleTypeDecl) original() *ModuleTypeDecl {
	for {
		named, ok := d.Manifest().(*Named)
		if !ok {
			return d
		}
		d = named.Decl
	}
}

// Package gives the one constructor of the types (module S with type names[0] = _ and ...). The names are sorted.
func (w *World) Package(of *ModuleTypeDecl, names []string) *TypeDecl {
	of = of.original()
	key := strings.Join(names, " ")
	if known := of.packages[key]; known != nil {
		return known
	}
	decl := w.NewType(Member{Name: of.Name, Span: of.Span, Path: of.Path}, len(names))
	decl.Params, decl.Package, decl.PackageOf = w.Store.NewVars(len(names), false), &types.Package{Names: names}, of
	decl.Tycon.Time = of.Time
	if of.packages == nil {
		of.packages = map[string]*TypeDecl{}
	}
	of.packages[key] = decl
	return decl
}
