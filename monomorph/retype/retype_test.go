package retype_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"basalt/defunctorize/xml"
	"basalt/monomorph"
	"basalt/tests/xmltest"
)

const preamble = `
	fun magic (x : 'a) : 'b = (_prim "coerce" : 'a -> 'b;) x
	fun repr x : opaque = magic x
	fun obj (x : opaque) = magic x
`

func retyped(t *testing.T, text string) *xml.Program {
	t.Helper()
	p := monomorph.Monomorphise(xmltest.Translate(t, preamble+text))
	if err := xml.CheckSimple(p); err != nil {
		t.Fatalf("%v\n%s", err, p)
	}
	return p
}

func TestOnlyPlacesWhereHeadsMeetAreBoxed(t *testing.T) {
	p := retyped(t, `
		fun one (alone : opaque) = show (obj alone : int)
		fun both (mixed : opaque) = show mixed
		fun apart (untouched : (int * string) list) = show untouched
		fun fields (pair : opaque * opaque) = (#1 pair, #2 pair)
		val _ = (one (repr 1), both (repr 2), both (repr "b"), apart [(3, "c")], fields (magic (4, "d")), fields (magic (5, true)))`)
	for name, want := range map[string]string{
		"one": "int32 -> unit", "both": "any -> unit", "apart": "(int32 * char8 vector) list -> unit",
		"fields": "int32 * any -> int32 * any",
	} {
		if got := xmltest.Named(p, name); !slices.Equal(got, []string{want}) {
			t.Errorf("%s has the types %q, want %q", name, got, want)
		}
	}
}

func TestKindsOfOneHeadStayApart(t *testing.T) {
	p := retyped(t, `
		fun numbers (l : int list) = case l of [] => 0 | n :: _ => n
		fun vague (pair : int * opaque) = #1 pair
		fun stray (r : (int * real) ref) = #1 (!r)
		val (stack, pairs, refs) = (ref (repr [1]), ref (repr (1, 2)), ref (repr (ref (1, 2))))
		val _ = (stack := repr ["a"], pairs := repr (3, "b"), refs := repr (ref (4, "c")))
		val _ = show (obj (!stack) : string list, vague (obj (!pairs)), stray (obj (!refs)))
		val _ = show ((_prim "compare" : opaque * opaque -> size;) (!stack, repr ()))
		val _ = (stack := repr [5]; show (numbers (obj (!stack))))`)
	for name, want := range map[string]string{"numbers": "int32 list -> int32", "vague": "int32 * any -> int32"} {
		if got := xmltest.Named(p, name); !slices.Equal(got, []string{want}) {
			t.Errorf("%s has the types %q, want %q", name, got, want)
		}
	}
	if outcome := xmltest.Run(p); !strings.HasSuffix(outcome.Shown, ",3,4) 1 5") {
		t.Errorf("got %+v", outcome)
	}
}

func TestTailCallsStayAcrossABox(t *testing.T) {
	outcome := xmltest.Run(retyped(t, `
		fun boxed n : opaque = if n < 0 then repr "negative" else if n = 0 then repr 42 else repr (plain (n - 1))
		and plain n : int = obj (case n of 0 => boxed 0 | _ => boxed n)
		val _ = show (plain 1000, obj (boxed ~1) : string)`))
	if outcome.Shown != "(42,negative)" || outcome.Depth > 10 {
		t.Errorf("got %+v", outcome)
	}
}

func TestATypeThatHoldsItselfGetsABox(t *testing.T) {
	outcome := xmltest.Run(retyped(t, `
		fun sum (0, _) = 0 | sum (n, cell) = let val (x, rest) = obj cell in x + sum (n - 1, rest) end
		fun cells (0, rest) = rest | cells (n, rest) = cells (n - 1, repr (n, rest))
		fun count self n = if n = 0 then 0 else 1 + obj self self (n - 1)
		val _ = show (sum (4, cells (4, repr ())), count (repr count) 3)`))
	if outcome.Shown != "(10,3)" {
		t.Errorf("got %+v", outcome)
	}
}

func TestALongListGetsOneType(t *testing.T) {
	items := make([]string, 2000)
	for i := range items {
		items[i] = fmt.Sprintf("repr %d, repr true", i)
	}
	if p := retyped(t, "val _ = show ["+strings.Join(items, ", ")+"]"); len(p.Tycons) > 30 {
		t.Errorf("there are %d type constructors", len(p.Tycons))
	}
}
