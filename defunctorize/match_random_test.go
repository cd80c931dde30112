package defunctorize_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"basalt/defunctorize"
	"basalt/defunctorize/xml"
	"basalt/elaborate/coreml"
	"basalt/internal/origin"
	"basalt/internal/prim"
	"basalt/monomorph"
	"basalt/tests/xmltest"
)

// generator writes CoreML directly, since Standard ML has no guards. Its matches are over
//
//	datatype t = A | B | Pair of t * t | Int of int | Text of string | Big of intInf | Cell of t ref | Row of t vector
type generator struct {
	*coreml.Program
	random                                               *rand.Rand
	unit, boolean, integer, text, big, t, pair, ref, row coreml.Typed
}

const (
	conFalse coreml.ConID = iota + 1
	conTrue
	conRef
	conA
	conB
	conPair
	conInt
	conText
	conBig
	conCell
	conRow
)

func newGenerator(seed uint64) *generator {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0)), Program: &coreml.Program{
		Types: coreml.NewTypes(), Tycons: make([]coreml.Tycon, 1), Cons: make([]coreml.Con, 1), Vars: make([]coreml.Var, 1),
		Bool: 1, Exn: 2, Origins: origin.NewTable(),
	}}
	declare := func(name string, kind coreml.TyconKind, bits int, args ...coreml.TypeID) coreml.Typed {
		g.Tycons = append(g.Tycons, coreml.Tycon{Name: name, Kind: kind, Bits: bits})
		return coreml.Typed{Type: g.Types.Intern(coreml.Type{Kind: coreml.ConType, Tycon: coreml.TyconID(len(g.Tycons) - 1), Args: args})}
	}
	con := func(name string, of coreml.Typed, fields ...coreml.Field) {
		id := g.Types.Get(of.Type).Tycon
		g.Cons = append(g.Cons, coreml.Con{Name: name, Kind: coreml.DataCon, Tycon: id, Index: len(g.Tycons[id].Cons), Fields: fields, Type: of.Type})
		g.Tycons[id].Cons = append(g.Tycons[id].Cons, coreml.ConID(len(g.Cons)-1))
	}
	g.boolean = declare("bool", coreml.Data, 0)
	declare("exn", coreml.Exn, 0)
	g.integer, g.big = declare("int", coreml.Int, 32), declare("intInf", coreml.IntInf, 0)
	g.text = declare("vector", coreml.Vector, 0, declare("char", coreml.Char, 8).Type)
	g.t, g.ref = declare("t", coreml.Data, 0), declare("ref", coreml.Data, 0)
	g.unit, g.pair, g.row = g.tuple(0), g.tuple(2), declare("vector", coreml.Vector, 0, g.t.Type)
	con("false", g.boolean)
	con("true", g.boolean)
	con("ref", g.ref, coreml.Field{Type: g.t.Type, Mutable: true})
	con("A", g.t)
	con("B", g.t)
	for i, field := range []coreml.Typed{g.pair, g.integer, g.text, g.big, g.ref, g.row} {
		con([]string{"Pair", "Int", "Text", "Big", "Cell", "Row"}[i], g.t, coreml.Field{Type: field.Type})
	}
	return g
}

func (g *generator) tuple(width int) coreml.Typed {
	return coreml.Typed{Type: g.Types.Intern(coreml.Type{Kind: coreml.RecordType, Args: slices.Repeat([]coreml.TypeID{g.t.Type}, width)})}
}

func (g *generator) variable(t coreml.Typed) coreml.VarID {
	g.Vars = append(g.Vars, coreml.Var{Name: "x", Type: t.Type})
	return coreml.VarID(len(g.Vars) - 1)
}

func (g *generator) number(n int) coreml.Exp {
	return &coreml.Const{Typed: g.integer, Value: coreml.Constant{Kind: coreml.Scalar, Bits: uint64(n)}}
}

func (g *generator) show(e coreml.Exp) coreml.Dec {
	return &coreml.Val{Pat: &coreml.WildPat{Typed: g.unit}, Exp: &coreml.Prim{Typed: g.unit, Op: prim.Touch, Args: []coreml.Exp{e}}}
}

// value gives a random t.
func (g *generator) value(depth int) coreml.Exp {
	build := func(con coreml.ConID, fields ...coreml.Exp) coreml.Exp {
		return &coreml.Construct{Typed: coreml.Typed{Type: g.Cons[con].Type}, Con: con, Fields: fields}
	}
	switch kind := g.random.IntN(4 + 6*min(depth, 1)); kind {
	case 0, 1, 2, 3:
		return build(conA + coreml.ConID(kind%2))
	case 4:
		return build(conInt, g.number(g.random.IntN(3)))
	case 5:
		texts := []string{"", "a", "b", "ab", "long text one", "long text two", "Long text two"}
		return build(conText, &coreml.Const{Typed: g.text, Value: coreml.Constant{Kind: coreml.Bytes, Data: texts[g.random.IntN(len(texts))]}})
	case 6:
		n := new(big.Int).Lsh(big.NewInt(int64(g.random.IntN(3)-1)), []uint{0, 62, 70}[g.random.IntN(3)])
		return build(conBig, &coreml.Const{Typed: g.big, Value: coreml.Constant{Kind: coreml.BigInt, Big: n}})
	case 7:
		return build(conCell, build(conRef, g.value(depth-1)))
	case 8:
		return build(conRow, &coreml.MakeVector{Typed: g.row, Elements: g.values(g.random.IntN(3), depth-1)})
	}
	return build(conPair, &coreml.Record{Typed: g.pair, Fields: g.values(2, depth-1)})
}

func (g *generator) values(count, depth int) []coreml.Exp {
	values := make([]coreml.Exp, count)
	for i := range values {
		values[i] = g.value(depth)
	}
	return values
}

// pattern gives a pattern that is like e, and that binds v to some t unless v is zero.
func (g *generator) pattern(e coreml.Exp, v coreml.VarID) coreml.Pat {
	typed := coreml.Typed{Type: e.TypeOf()}
	if typed == g.t {
		built := e.(*coreml.Construct)
		hasInnerT := built.Con == conPair || built.Con == conCell
		switch choice := g.random.IntN(8); {
		case choice == 0:
			return &coreml.OrPat{Typed: typed, Alternatives: []coreml.Pat{g.pattern(g.value(1), v), g.pattern(e, v)}}
		case v != 0 && (choice == 1 || !hasInnerT):
			return &coreml.VarPat{Typed: typed, Var: v, Pat: g.pattern(e, 0)}
		case v == 0 && choice < 4:
			return &coreml.WildPat{Typed: typed}
		}
	}
	all := func(parts []coreml.Exp) (pats []coreml.Pat) {
		binder := g.random.IntN(max(len(parts), 1))
		for i, part := range parts {
			if i == binder {
				pats = append(pats, g.pattern(part, v))
			} else {
				pats = append(pats, g.pattern(part, 0))
			}
		}
		return pats
	}
	switch e := e.(type) {
	case *coreml.Const:
		return &coreml.ConstPat{Typed: typed, Value: e.Value}
	case *coreml.Construct:
		return &coreml.ConPat{Typed: typed, Con: e.Con, Fields: all(e.Fields)}
	case *coreml.MakeVector:
		return &coreml.VectorPat{Typed: typed, Elements: all(e.Elements)}
	}
	record := &coreml.RecordPat{Typed: typed}
	for i, pat := range all(e.(*coreml.Record).Fields) {
		record.Fields = append(record.Fields, coreml.FieldPat{Index: i, Pat: pat})
	}
	return record
}

// matches is the definition of matching. It sets bound to what the pattern's variable names.
func matches(pat coreml.Pat, e coreml.Exp, bound *coreml.Exp) bool {
	match := func(pat coreml.Pat, e coreml.Exp) bool { return matches(pat, e, bound) }
	switch pat := pat.(type) {
	case *coreml.VarPat:
		*bound = e
		return match(pat.Pat, e)
	case *coreml.OrPat:
		return slices.ContainsFunc(pat.Alternatives, func(pat coreml.Pat) bool { return match(pat, e) })
	case *coreml.ConstPat:
		return fmt.Sprint(pat.Value) == fmt.Sprint(e.(*coreml.Const).Value)
	case *coreml.ConPat:
		return pat.Con == e.(*coreml.Construct).Con && slices.EqualFunc(pat.Fields, e.(*coreml.Construct).Fields, match)
	case *coreml.VectorPat:
		return slices.EqualFunc(pat.Elements, e.(*coreml.MakeVector).Elements, match)
	case *coreml.RecordPat:
		return slices.EqualFunc(pat.Fields, e.(*coreml.Record).Fields, func(f coreml.FieldPat, e coreml.Exp) bool { return match(f.Pat, e) })
	}
	return true
}

// program calls a random match on values like its patterns. Each guard shows its rule's number, and
// each body shows that and whether its variable has the right value. It gives what should be shown.
func (g *generator) program(width, count int) string {
	tuple := g.tuple(width)
	param, expected := g.variable(tuple), g.variable(g.t)
	cases := &coreml.Case{Typed: g.unit, Test: &coreml.Use{Typed: tuple, Var: param}, Default: &coreml.Record{Typed: g.unit}}
	var args []coreml.Exp
	passes := make([]bool, count)
	for i := range count {
		v := g.variable(g.t)
		args = append(args, &coreml.Record{Typed: tuple, Fields: g.values(width, 2)})
		shows := []coreml.Dec{g.show(g.number(i)), g.show(&coreml.Use{Typed: g.t, Var: v}), g.show(&coreml.Use{Typed: g.t, Var: expected})}
		rule := coreml.Rule{Pat: g.pattern(args[i], v), Body: &coreml.Let{Typed: g.unit, Decs: shows, Body: cases.Default}}
		if passes[i] = true; g.random.IntN(12) == 0 {
			verdict := conFalse + coreml.ConID(g.random.IntN(2))
			passes[i] = verdict == conTrue
			rule.Guard = &coreml.Let{Typed: g.boolean, Decs: shows[:1], Body: &coreml.Construct{Typed: g.boolean, Con: verdict}}
		}
		cases.Rules = append(cases.Rules, rule)
	}
	for range count {
		args = append(args, &coreml.Record{Typed: tuple, Fields: g.values(width, 1)})
	}

	arrow := func(from, to coreml.Typed) coreml.Typed {
		return coreml.Typed{Type: g.Types.Intern(coreml.Type{Kind: coreml.ArrowType, Args: []coreml.TypeID{from.Type, to.Type}})}
	}
	inner := &coreml.Lambda{Typed: arrow(tuple, g.unit), Param: param, Body: cases}
	outer := &coreml.Lambda{Typed: arrow(g.t, inner.Typed), Param: expected, Body: inner}
	f := &coreml.Use{Typed: outer.Typed, Var: g.variable(outer.Typed)}
	g.Decs = []coreml.Dec{&coreml.Fun{Vars: []coreml.VarID{f.Var}, Lambdas: []*coreml.Lambda{outer}}}
	var want []string
	for _, arg := range args {
		bound := g.value(0)
		for i, rule := range cases.Rules {
			if !matches(rule.Pat, arg, &bound) {
				continue
			}
			if rule.Guard != nil {
				want = append(want, fmt.Sprint(i))
			}
			if passes[i] {
				want = append(want, fmt.Sprint(i), "same")
				break
			}
		}
		call := &coreml.App{Typed: g.unit, Func: &coreml.App{Typed: inner.Typed, Func: f, Arg: bound}, Arg: arg}
		g.Decs = append(g.Decs, &coreml.Val{Pat: &coreml.WildPat{Typed: g.unit}, Exp: call})
	}
	return strings.Join(want, " ")
}

// pairUp replaces each two equal values of t that follow each other by "same".
func pairUp(shown string) string {
	words := strings.Fields(strings.ReplaceAll(shown, " text ", "_"))
	var paired []string
	for i := 0; i < len(words); i++ {
		if words[i][0] > '9' && i+1 < len(words) && words[i] == words[i+1] {
			paired = append(paired, "same")
			i++
		} else {
			paired = append(paired, words[i])
		}
	}
	return strings.Join(paired, " ")
}

// The larger matches use up the budget for copying, and so backtrack.
func TestRandomMatchesAgreeWithTheDefinition(t *testing.T) {
	for seed := range 300 {
		g := newGenerator(uint64(seed))
		want := g.program(2+seed%5, 1+seed%40)
		p, _ := defunctorize.Translate(g.Program)
		if err := xml.Check(p); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		simple := monomorph.Monomorphise(p)
		for _, pass := range []func(*xml.Program){monomorph.DropUnused, monomorph.InlineTiny, monomorph.InlineOnce} {
			if got := pairUp(xmltest.Run(simple).Shown); got != want {
				t.Fatalf("seed %d:\n got %s\nwant %s", seed, got, want)
			}
			pass(simple)
			if err := xml.CheckSimple(simple); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
	}
}
