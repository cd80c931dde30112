package check

import (
	"strconv"
	"strings"

	"basalt/elaborate/coreml"
	"basalt/elaborate/emit"
	"basalt/elaborate/match"
	"basalt/elaborate/modules"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
)

// builtins is what the language itself defines, and the ML Basis declaration `_prim` binds.
type builtins struct {
	env   *modules.Env
	sized map[string]*types.Type // int32, char8 and the like

	list, vector, ref                   *types.Tycon
	bool, exn                           *types.Type
	int, word, real, char, string       *types.Type
	false, true, nil, cons, match, bind *modules.Value
	refCon                              *modules.Value
}

// Builtins gives the basis that the ML Basis declaration `_prim` stands for.
func (p *Program) Builtins() *modules.Env { return p.builtins.env }

// declaration collects the built-in basis.
type declaration struct {
	*Program
	scope *modules.Scope
}

func (d declaration) bind(space modules.Space, name string, binding modules.Binding) {
	d.scope.Bind(modules.Name{Symbol: d.symbols.Intern(name), Space: space}, binding)
}

// onUse declares a built-in type constructor only if the program mentions it.
type onUse struct{ builder *emit.Builder }

func (u onUse) Declare(tc *types.Tycon) { u.builder.NewTycon(tc, 0) }

func (d declaration) tycon(space modules.Space, tc *types.Tycon) *types.Tycon {
	tc.Declarer = onUse{d.builder}
	d.bind(space, tc.Name, &modules.Type{Function: tc.Function()})
	return tc
}

func (p *Program) declareBuiltins() {
	d, b, s := declaration{p, modules.NewScope()}, &p.builtins, p.store
	const public, private = modules.TypeSpace, modules.TypeSpace | modules.Private
	d.scalars()
	b.exn = s.Con(d.tycon(public, &types.Tycon{Name: "exn", Kind: coreml.Exn}))
	b.vector = d.tycon(public, &types.Tycon{Name: "vector", Kind: coreml.Vector, Arity: 1, Equality: types.IfArgs})
	d.tycon(public, &types.Tycon{Name: "array", Kind: coreml.Array, Arity: 1, Equality: types.Always})
	d.tycon(private, &types.Tycon{Name: "weak", Kind: coreml.Weak, Arity: 1})
	b.int, b.word, b.real, b.char = b.sized[p.options.Int], b.sized[p.options.Word], b.sized[p.options.Real], b.sized["char8"]
	b.string = s.Con(b.vector, b.char)
	for i, t := range []*types.Type{s.Unit, b.int, b.word, b.real, b.char, b.string} {
		d.bind(public, strings.Fields("unit int word real char string")[i], &modules.Type{Function: types.NewFunction(nil, t)})
	}
	d.datatypes()
	part := p.newPart()
	exception := func(name string) *modules.Value {
		value, dec := newException(modules.Site{Builder: p.builder}, name, b.exn)
		*part = append(*part, dec)
		d.bind(modules.ValueSpace, name, value)
		return value
	}
	b.match, b.bind = exception("Match"), exception("Bind")
	d.operators()
	for precedence, names := range []string{0: "before", 3: ":= o", 4: "= <> < <= > >=", 5: ":: @", 6: "+ - ^", 7: "* / div mod"} {
		for name := range strings.FieldsSeq(names) {
			d.bind(modules.FixitySpace, name, modules.Fixity{Infix: true, Right: precedence == 5, Precedence: int8(precedence)})
		}
	}
	b.env = d.scope.Basis(0)
}

func (d declaration) scalars() {
	d.builtins.sized = map[string]*types.Type{}
	scalar := func(name string, kind coreml.TyconKind, bits int) {
		tc := &types.Tycon{Name: name, Kind: kind, Bits: bits, Equality: types.IfArgs}
		if bits > 0 {
			tc.Name += strconv.Itoa(bits)
		}
		if kind == coreml.Real {
			tc.Equality = types.Never
		}
		d.builtins.sized[tc.Name] = d.store.Con(d.tycon(modules.TypeSpace|modules.Private, tc))
	}
	for bits := 1; bits <= 64; bits++ {
		scalar("int", coreml.Int, bits)
		scalar("word", coreml.Word, bits)
	}
	scalar("intInf", coreml.IntInf, 0)
	scalar("any", coreml.Any, 0)
	scalar("real", coreml.Real, 32)
	scalar("real", coreml.Real, 64)
	scalar("char", coreml.Char, 8)
	scalar("char", coreml.Char, 32)
}

func (d declaration) datatypes() {
	b, s, site := &d.builtins, d.store, modules.Site{Builder: d.builder}
	datatype := func(tc *types.Tycon, params []*types.Type, names string, args ...*types.Type) []*modules.Value {
		site.Generate(tc)
		var cons []*symbol.Symbol
		for name := range strings.FieldsSeq(names) {
			cons = append(cons, d.symbols.Intern(name))
		}
		t := &modules.Type{Function: tc.Function()}
		values := defineConstructors(site, t, params, cons, args, true)
		d.bind(modules.TypeSpace, tc.Name, t)
		d.scope.Open(t.Home)
		return values
	}
	boolean := &types.Tycon{Name: "bool", Kind: coreml.Data, Equality: types.IfArgs}
	cons := datatype(boolean, nil, "false true", nil, nil)
	b.bool, b.false, b.true = s.Con(boolean), cons[0], cons[1]

	b.list = &types.Tycon{Name: "list", Kind: coreml.Data, Arity: 1, Equality: types.IfArgs}
	element := s.NewVars(1, false)
	cons = datatype(b.list, element, "nil ::", nil, s.Pair(element[0], s.Con(b.list, element...)))
	b.nil, b.cons = cons[0], cons[1]

	b.ref = &types.Tycon{Name: "ref", Kind: coreml.Data, Arity: 1, Equality: types.Always}
	contents := s.NewVars(1, false)
	b.refCon = datatype(b.ref, contents, "ref", contents[0])[0]
	d.builder.MakeMutable(b.refCon.Ref.Con())
}

func (d declaration) operators() {
	b, s := &d.builtins, d.store
	declare := func(names string, kind intrinsicKind, class types.Class, over func(a *types.Type) *types.Type) {
		a := s.NewVar("", kind == equal || kind == notEqual)
		a.Class = class
		scheme := types.Scheme{Binder: types.NewBinder([]*types.Type{a}), Body: over(a)}
		for name := range strings.FieldsSeq(names) {
			d.bind(modules.ValueSpace, name, d.newIntrinsic(intrinsic{kind: kind, name: name}, scheme))
		}
	}
	unary := func(a *types.Type) *types.Type { return s.Arrow(a, a) }
	binary := func(a *types.Type) *types.Type { return s.Arrow(s.Pair(a, a), a) }
	relation := func(a *types.Type) *types.Type { return s.Arrow(s.Pair(a, a), b.bool) }
	const numbers = types.Ints | types.Words | types.Reals
	declare("=", equal, 0, relation)
	declare("<>", notEqual, 0, relation)
	declare("!", dereference, 0, func(a *types.Type) *types.Type { return s.Arrow(s.Con(b.ref, a), a) })
	declare(":=", assign, 0, func(a *types.Type) *types.Type { return s.Arrow(s.Pair(s.Con(b.ref, a), a), s.Unit) })
	declare("+ - *", operator, numbers, binary)
	declare("/", operator, types.Reals, binary)
	declare("div mod", operator, types.Ints|types.Words, binary)
	declare("~", operator, numbers, unary)
	declare("abs", operator, types.Ints|types.Reals, unary)
	declare("< <= > >=", operator, numbers|types.Chars|types.Strings, relation)
}

func newException(site modules.Site, name string, t *types.Type) (*modules.Value, coreml.Dec) {
	scheme := types.Scheme{Body: t}
	con := site.Builder.NewCon(coreml.ExnCon, match.Con{Name: name}, scheme)
	return &modules.Value{Scheme: scheme, Status: modules.Exception, Ref: site.ConRef(con)}, &coreml.Exception{Con: con}
}
