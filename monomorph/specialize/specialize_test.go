package specialize_test

import (
	"fmt"
	"strings"
	"testing"

	"basalt/defunctorize/xml"
	"basalt/internal/tuning"
	"basalt/monomorph"
	"basalt/monomorph/specialize"
	"basalt/tests/xmltest"
)

// specialized gives a program after the pass, which must leave it valid and with the same meaning.
func specialized(t *testing.T, text string, limits specialize.Limits) (p *xml.Program, growth int) {
	t.Helper()
	p = monomorph.Monomorphise(xmltest.Translate(t, text))
	want, size := xmltest.Run(p), xml.Size(p.Decs)
	specialize.Within(p, limits)
	if err := xml.CheckSimple(p); err != nil {
		t.Fatalf("%v\n%s", err, p)
	}
	if got := xmltest.Run(p); got != want || want.Shown == "" {
		t.Errorf("got %v, want %v", got, want)
	}
	return p, xml.Size(p.Decs) - size
}

// versions counts the functions whose own name is f.
func versions(p *xml.Program) (count int) {
	note := func(v xml.VarID) {
		if name := p.Vars[v].Name; name == "f" || strings.HasSuffix(name, ".f") {
			count++
		}
	}
	xml.WalkDecs(p.Decs, func(dec xml.Dec) {
		switch dec := dec.(type) {
		case *xml.Fun:
			for _, v := range dec.Vars {
				note(v)
			}
		case *xml.Val:
			if _, ok := dec.Rhs.(*xml.Lambda); ok {
				note(dec.Var)
			}
		}
	})
	return count
}

const (
	fold  = "fun f k a [] = a + 0 | f k a (x :: xs) = f k (k (x + 0, a)) xs\n"
	folds = fold + "val () = show (f op+ 0 [1, 2], f op- 0 [1, 2], f #1 0 [1, 2])"
)

func TestWhatIsCopied(t *testing.T) {
	for _, test := range []struct {
		name, text string
		want       int
	}{
		{"per use, but not for its own calls", folds, 3},
		{"for each copy of a caller", fold + "fun g k = f k 0 [1] + f k 1 [2] val () = show (g op+, g op-)", 4},
		{"through an alias", fold + "val g = f val () = show (g op+ 0 [1], g op- 0 [1])", 2},
		{"a local function, in each copy",
			"fun g k n = let fun f j = j (k (n + 0) + 0) + n in f (fn x => x) + f (fn _ => 1) end val () = show (g (fn x => x) 1, g (fn _ => 5) 2)", 4},
		{"a recursive group",
			"fun f (k, n) = if n < 1 then k 0 + 0 else g (k, n - 1) and g (k, n) = f (k, n) val () = show (f (fn x => x, 2), g (fn _ => 7, 2))", 2},
		{"for a function in its result", "fun f n = (fn x => x + n, n) val () = show (#1 (f 1) 2, #1 (f 3) 4)", 2},
		{"for a wrapped function", "datatype p = P of int -> int fun f (P k) = k 1 val () = show (f (P (fn x => x)), f (P (fn _ => 2)))", 2},
		{"not for being curried", "fun f a b = a + b val () = show (f 1 2, f 3 4)", 1},
		{"not for a list of functions", "fun f [] = 0 | f (k :: _) = k 1 val () = show (f [fn x => x], f [])", 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			if p, _ := specialized(t, test.text, specialize.LimitsFor(0, tuning.Defaults())); versions(p) != test.want {
				t.Errorf("%d versions of f, want %d, in\n%s", versions(p), test.want, p)
			}
		})
	}
}

func TestLimits(t *testing.T) {
	const plenty = 1000
	for limits, want := range map[specialize.Limits]int{
		{Small: plenty, SmallTotal: plenty}:       3,
		{Small: plenty, LargeTotal: plenty}:       1,
		{PerFunction: plenty, LargeTotal: plenty}: 3,
		{PerFunction: 10, LargeTotal: plenty}:     1,
		{PerFunction: plenty, LargeTotal: 10}:     1,
	} {
		if p, _ := specialized(t, folds, limits); versions(p) != want {
			t.Errorf("%+v gives %d versions of f, want %d", limits, versions(p), want)
		}
	}
}

func TestGrowthIsNotExponential(t *testing.T) {
	text := "fun f0 (k : int -> int) = k 0\n"
	for i := range 60 {
		text += fmt.Sprintf("fun f%d k = if k 0 < 1 then f%d k else f%[2]d (fn x => k x - 1)\n", i+1, i)
	}
	limits := specialize.LimitsFor(0, tuning.Defaults())
	_, growth := specialized(t, text+"val () = show (f60 (fn x => x))", limits)
	if growth <= 0 || growth > limits.SmallTotal+limits.LargeTotal {
		t.Errorf("the program grew by %d under %+v", growth, limits)
	}
}
