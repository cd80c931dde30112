// Package generator makes well-typed, terminating programs from seeds, compares what several
// builds of them print, and shrinks those that differ. It may import its own subpackages and
// tests/suite, and nothing of the compiler.
package generator

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"basalt/tests/generator/tree"
)

const (
	// mostTurns bounds how often loops and recursions, nested, repeat any one expression.
	mostTurns = 20000
	// lambdaTurns is that bound within a function value, whose callers are unknown.
	lambdaTurns = 8
)

type (
	expr    = tree.Expr
	typ     = tree.Type
	binding = tree.Binding
)

// A scope is what an expression may use. It is passed by value, and its slices are never shared
// with an extension.
type scope struct {
	vars       []binding
	functions  []callee
	exceptions []binding
	named      []*typ
	turns      int // how many repetitions are still affordable
}

// A callee is a declared function.
type callee struct {
	name   string
	formal *typ // its type variable, if any
	params []*typ
	result *typ
	fuel   int // the most that it may be given; zero unless it is recursive
	cost   int // in turns
}

func extended[T any](list []T, more ...T) []T { return append(slices.Clip(list), more...) }

func (s scope) with(vars ...binding) scope {
	s.vars = extended(s.vars, vars...)
	return s
}

// firstOrder hides all that could lead to a function made elsewhere.
func (s scope) firstOrder() scope {
	leads := func(x binding) bool {
		return x.Type != nil && x.Type.Contains(tree.Arrow, tree.LeafArrow, tree.Data, tree.Variable, tree.Abstract)
	}
	return scope{
		vars:       slices.DeleteFunc(slices.Clone(s.vars), leads),
		exceptions: slices.DeleteFunc(slices.Clone(s.exceptions), leads),
		turns:      s.turns,
	}
}

type generator struct {
	*rand.Rand
	scalars    []tree.Kind
	names      int
	leastTurns int // the fewest turns left anywhere in the current function, which gives its cost
}

// Generate returns the program of a seed. A portable one has no 64-bit integers or words.
func Generate(seed uint64, portable bool) *tree.Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	kinds := []tree.Kind{tree.Bool, tree.BigInt, tree.Word8, tree.Word32, tree.Real, tree.Real, tree.String}
	if !portable {
		kinds = append(kinds, tree.Int64, tree.Word64)
	}
	// With few types in a program, its values meet more often.
	g.scalars = []tree.Kind{tree.Int32, tree.Int32, pick(g, kinds...), pick(g, kinds...)}
	return &tree.Program{Seed: seed, Decls: g.program()}
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) name(prefix string) string {
	g.names++
	return prefix + strconv.Itoa(g.names)
}

func (g *generator) fresh(t *typ) binding { return binding{Name: g.name("x"), Type: t} }

// repeated returns the scope of code that runs n times.
func (g *generator) repeated(s scope, n int) scope {
	s.turns = max(s.turns/n, 1)
	g.leastTurns = min(g.leastTurns, s.turns)
	return s
}

func unitType() *typ { return tree.Of(tree.Unit) }
func boolType() *typ { return tree.Of(tree.Bool) }
func intType() *typ  { return tree.Of(tree.Int32) }
func hashType() *typ { return tree.Of(tree.Word32) }

func (g *generator) scalar() *typ { return tree.Of(pick(g, g.scalars...)) }

// storable returns a type that may lie in the heap.
func (g *generator) storable(s scope, depth int) *typ {
	if len(s.named) > 0 && g.oneIn(4) {
		return pick(g, s.named...)
	}
	if depth == 0 || g.oneIn(4) {
		return g.scalar()
	}
	if g.oneIn(14) {
		return tree.Of(tree.LeafArrow, g.scalar(), g.scalar())
	}
	if g.oneIn(3) {
		return g.tuple(s, depth)
	}
	return tree.Of(pick(g, tree.List, tree.Option, tree.Ref, tree.Ref, tree.Array, tree.Array, tree.Vector), g.storable(s, depth-1))
}

func (g *generator) tuple(s scope, depth int) *typ {
	t := tree.Of(tree.Tuple)
	for range pick(g, 2, 2, 2, 3, 3, 5) {
		t.Args = append(t.Args, g.storable(s, depth-1))
	}
	return t
}

// someType returns any type, and often one that is in use.
func (g *generator) someType(s scope) *typ {
	switch {
	case len(s.vars) > 0 && g.oneIn(2):
		return g.recent(s.vars).Type
	case g.oneIn(6):
		return tree.Of(tree.Arrow, g.storable(s, 1), g.storable(s, 1))
	}
	return g.storable(s, 2)
}

// recent picks a variable, favouring the inner ones.
func (g *generator) recent(vars []binding) binding {
	return vars[max(g.IntN(len(vars)), g.IntN(len(vars)))]
}

func primitive(t *typ, name string, args ...*expr) *expr {
	return tree.New(tree.Primitive, t, name, args...)
}

func integer(n int) *expr { return tree.New(tree.Literal, intType(), strconv.Itoa(n)) }

func sequence(steps ...*expr) *expr {
	return tree.New(tree.Sequence, steps[len(steps)-1].Type, "", steps...)
}

func conditional(test, yes, no *expr) *expr { return tree.New(tree.If, yes.Type, "", test, yes, no) }

func value(x binding, e *expr) *tree.Decl {
	return &tree.Decl{Form: tree.Value, Name: x.Name, Type: x.Type, Args: []*expr{e}}
}

func let(d *tree.Decl, body *expr) *expr {
	return &expr{Op: tree.Let, Type: body.Type, Decls: []*tree.Decl{d}, Args: []*expr{body}}
}

func lambda(kind tree.Kind, x binding, body *expr) *expr {
	return &expr{Op: tree.Lambda, Type: tree.Of(kind, x.Type, body.Type), Vars: []binding{x}, Args: []*expr{body}}
}

func apply(f, arg *expr) *expr { return tree.New(tree.Apply, f.Type.Args[1], "", f, arg) }

func field(tuple *expr, i int) *expr {
	return &expr{Op: tree.Select, Type: tuple.Type.Args[i], Number: i, Args: []*expr{tuple}}
}

func catchAll(body, fallback *expr) *expr {
	return &expr{Op: tree.Handle, Type: body.Type, Args: []*expr{body}, Arms: []tree.Arm{{Body: fallback}}}
}

func bound(e *expr) *expr {
	e.Bound = true
	return e
}
