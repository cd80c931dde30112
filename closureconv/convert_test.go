package closureconv_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"basalt/closureconv"
	"basalt/closureconv/cfa"
	"basalt/defunctorize/xml"
	"basalt/internal/prim"
	"basalt/monomorph"
	"basalt/monomorph/specialize"
	"basalt/ssa/ir"
	"basalt/ssa/ssatest"
	"basalt/tests/xmltest"
)

const prelude = `
fun out (n : int) = (_import "out" : int -> unit;) n
fun app f [] = () | app f (x :: xs) = (f x : unit; app f xs)
`

func convert(t *testing.T, text string, passes ...func(*xml.Program)) *ir.Program {
	t.Helper()
	source := monomorph.Monomorphise(xmltest.Translate(t, prelude+text))
	for _, pass := range passes {
		pass(source)
		if err := xml.CheckSimple(source); err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
	}
	p := closureconv.Convert(cfa.Analyze(source))
	if err := ir.Check(p); err != nil {
		t.Fatalf("%v\n%s", err, p)
	}
	return p
}

// outputs runs a program, and gives what it passed to out.
func outputs(p *ir.Program) string {
	return strings.TrimSpace(strings.NewReplacer("out [", "", "]\n", " ").Replace(ssatest.Trace(p)))
}

func funcNamed(t *testing.T, p *ir.Program, name string) *ir.Func {
	t.Helper()
	i := slices.IndexFunc(p.Funcs, func(f *ir.Func) bool { return f.Name == name })
	if i < 0 {
		t.Fatalf("there is no function %s in\n%s", name, p)
	}
	return p.Funcs[i]
}

func typeNames(p *ir.Program, f *ir.Func, vars []ir.Var) string {
	var names []string
	for _, v := range vars {
		names = append(names, p.Types[f.TypeOf(v)].Name)
	}
	return strings.Join(names, ", ")
}

func lines(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(format) + "\n")
	}
	return text.String()
}

func TestMeaning(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"captures through several lambdas",
			`fun f a = let val b = a + 1 in fn c => (out c; fn d => a + b + c + d) end
			 val () = out (f 1 10 100)`, "10 113"},
		{"one function in two sets",
			`fun test n = let fun f x = x + n fun g x = x - n fun h x = x + x + n
			 in app (fn k => out (k 10)) [f, g]; out ((if n < 5 then f else h) 20); out (f 30) end
			 val () = (test 1; test 7)`, "11 9 21 31 17 3 47 37"},
		{"mutual recursion, with members that escape",
			`fun test (yes, no) =
			   let fun even n = if n < 1 then yes else odd (n - 1)
			       and odd n = if n < 1 then no else (if n < 3 then even else odd) (if n < 3 then n - 1 else n - 2)
			   in out (even 6); out (odd 6) end
			 val () = test (1, 2)`, "1 2"},
		{"a closure that holds itself",
			`datatype s = S of int * (unit -> s)
			 fun constant n = let fun next () = S (n, next) in next end
			 val S (a, rest) = constant 4 () val S (b, _) = rest () val () = out (a + b)`, "8"},
		{"functions in refs and records",
			`val r = ref (fn x => x + 1)
			 fun change n = let val old = !r in r := (fn x => old (x + n)) end
			 val ops = {run = fn x => !r x, change = change}
			 val () = (out (#run ops 0); #change ops 10; #change ops 100; out (#run ops 0))`, "1 111"},
		{"functions in arrays",
			`fun index (n : int) = (_prim "resizeS" : int -> size;) n
			 fun get (a : 'a array, i) = (_prim "arrayGet" : 'a array * size -> 'a;) (a, index i)
			 fun set (a : 'a array, i, x) = (_prim "arraySet" : 'a array * size * 'a -> unit;) (a, index i, x)
			 fun test n = let val a = newArray 2
			 in set (a, 0, fn x => x + n); set (a, 1, fn x => x - n); out (get (a, 0) 5); out (get (a, 1) 5) end
			 val () = test 2`, "7 3"},
		{"functions in exceptions",
			`exception E of int -> int
			 fun fail n = raise E (if n < 1 then fn x => x else fn x => x + n)
			 val () = app (fn n => out (fail n handle E f => f 5)) [0, 3]`, "5 8"},
		{"handlers nest, and end with their bodies",
			`exception A and B
			 fun a () : int = raise A
			 fun f n = ((if n < 1 then a () else if n < 2 then raise B else n) handle A => raise B) handle B => 9
			 fun g () = (1 handle A => 2) + a ()
			 val () = (app (fn n => out (f n)) [0, 1, 2]; out (g () handle A => 7))`, "9 9 2 7"},
		{"an uncaught exception ends the top level",
			`exception E val () = out 1 val () = raise E val f = fn () => out 2 val () = f ()`, "1"},
		{"shared arms of a match",
			`datatype t = A of int | B of int | C
			 fun f (x, y) k = case (x, y) of (A n, C) => k n | (C, A n) => k (n + 1) | _ => k 0
			 val () = app (fn p => f p out) [(A 1, C), (C, A 1), (B 1, B 2), (A 1, A 1)]`, "1 2 0 0"},
		{"partial application does its effects in order",
			`fun f a b c = a + c
			 fun g a = (out a; fn b => a + b)
			 val h = f (out 1; 10) val i = h (out 2; 20)
			 val () = (out (i 1); out (h 0 2); out (g 3 (out 4; 5)); app (fn k => out (k 7)) [i, f 1 2])`,
			"1 2 11 12 3 4 8 17 8"},
		{"a set that nothing flows to",
			`fun never (fs : (int -> int) list) = case fs of [] => 0 | f :: _ => f 1
			 val () = out (never [])`, "0"},
		{"constants at the top level",
			`val table = [(1, [2]), (3, [])] val none : (int -> int) list = []
			 fun add (a, b) = a + b val pair = (20, 22)
			 fun all () = app (fn (n, ns) => (out n; app out ns)) table
			 val () = (all (); out (add pair); app (fn f => out (f 1)) ((fn x => x) :: none))`, "1 2 3 42 1"},
		{"a large set with several calls",
			`fun make n = [` + lines(6, "fn x => x + n + #,") + `fn x => x]
			 val () = app (fn f => out (f (f 0))) (make 1)`, "2 4 6 8 10 12 0"},
		{"a top level of many pieces",
			`datatype cell = Cell of cell ref | End
			 val root = ref End val x0 = (out 0; 0)
			 fun depth End = 0 | depth (Cell r) = 1 + depth (!r)
			 fun grow () = root := Cell (ref (!root))` +
				lines(400, "val x@ = x# + 1 val () = grow ()") +
				`val () = (out x400; out x1; out ((fn () => depth (!root) + x200) ()))`, "0 400 1 600"},
	} {
		t.Run(test.name, func(t *testing.T) {
			for _, passes := range [][]func(*xml.Program){
				nil,
				{closureconv.Uncurry},
				{monomorph.InlineTiny, monomorph.DropUnused, specialize.Run, closureconv.Uncurry, monomorph.InlineOnce},
			} {
				if got := outputs(convert(t, test.text, passes...)); got != test.want {
					t.Errorf("after %d passes, got %q, want %q", len(passes), got, test.want)
				}
			}
		})
	}
}

func TestParameters(t *testing.T) {
	p := convert(t, `
		datatype colour = Red | Green | Blue
		datatype side = Left | Right
		val global = (out 0; 1)
		fun apart (a, b : colour, c : side, d : bool) = a + global
		fun whole (p : int * int) = p
		fun outer (n, m) =
		  let val five = 5
		      fun closed x = apart (x + five, Red, Left, true)
		      fun one (x : char) = n
		      fun two () = n + m
		      fun curried a (unused : real) b = a + b + closed 1
		  in (one #"a", two (), curried 1 2.0 3, whole (n, m)) end
		val _ = outer (1, 2)`, monomorph.Propagate, closureconv.Uncurry)
	for name, want := range map[string]string{
		"apart":         "w32, w8, bool, bool",
		"whole":         "int32 * int32",
		"outer.closed":  "w32",
		"outer.one":     "w32, w8",
		"outer.two":     "outer.two.env",
		"outer.curried": "w32, w32",
	} {
		f := funcNamed(t, p, name)
		if got := typeNames(p, f, f.Params()); got != want {
			t.Errorf("%s takes %s, want %s", name, got, want)
		}
	}
}

func TestCapturedVariablesAreLoadedOnEntry(t *testing.T) {
	p := convert(t, `
		fun outer (xs, ys) = let fun inner () = (app out xs; app out ys) in inner () end
		val () = outer ([1], [2])`)
	inner := funcNamed(t, p, "outer.inner")
	loads := 0
	for id, block := range inner.Blocks {
		for _, s := range block.Stmts {
			if slices.Contains(s.Args, inner.Params()[0]) {
				if loads++; id != 0 {
					t.Errorf("the environment is live after a call in\n%s", p)
				}
			}
		}
	}
	if loads != 2 {
		t.Errorf("%d loads, want 2", loads)
	}
}

func TestTailCalls(t *testing.T) {
	p := convert(t, `
		fun tail (f, g, n) : int = if n < 1 then f n else g n
		fun handled n = tail (fn x => x, fn x => x, n) handle _ => tail (fn x => x + 1, fn x => x, n)
		val () = app (fn f => out (tail (f, f, 0))) [`+lines(4, "fn x => #,")+`handled]`, monomorph.InlineTiny)
	count := func(f *ir.Func) (calls, handled, tailCalls int) {
		for _, block := range f.Blocks {
			switch {
			case block.Exit.Kind == ir.TailCall:
				tailCalls++
			case block.Exit.Handler != 0:
				handled++
			case block.Exit.Kind == ir.Call:
				calls++
			}
		}
		return
	}
	dispatcher := p.Funcs[slices.IndexFunc(p.Funcs, func(f *ir.Func) bool { return strings.HasPrefix(f.Name, "apply.") })]
	for f, want := range map[*ir.Func][3]int{
		funcNamed(t, p, "tail"):    {0, 0, 2},
		funcNamed(t, p, "handled"): {0, 1, 1},
		dispatcher:                 {0, 0, 9},
	} {
		if calls, handled, tailCalls := count(f); [3]int{calls, handled, tailCalls} != want {
			t.Errorf("%s has %d plain, %d handled and %d tail calls, want %v", f.Name, calls, handled, tailCalls, want)
		}
	}
}

func TestCallsOfC(t *testing.T) {
	p := convert(t, `
		fun call (c, b) = (_import "c" : char * bool * int * string -> bool;) (c, b, 1, "s")
		val _ = call (#"a", true)`, monomorph.InlineTiny)
	found := false
	for _, f := range p.Funcs {
		for _, block := range f.Blocks {
			for _, s := range block.Stmts {
				if s.Op == prim.CCall && p.Foreigns[s.Index].Symbol == "c" {
					found = true
					if got, want := typeNames(p, f, append(s.Args, s.Result)), "w32, w32, w32, w8.array, w32"; got != want {
						t.Errorf("got %s, want %s", got, want)
					}
				}
			}
		}
	}
	if !found {
		t.Errorf("no call in\n%s", p)
	}
}

func TestStatics(t *testing.T) {
	huge := new(big.Int).Lsh(big.NewInt(3), 64)
	p := convert(t, fmt.Sprintf(`val () = (show "ab"; show "ab"; show #[1, 258]; show (~%v : big); show (4611686018427387904 : big))`, huge))
	var got []string
	for _, static := range p.Statics {
		if static.Bytes != "" {
			got = append(got, fmt.Sprintf("%d %x", static.Length, static.Bytes))
		}
	}
	want := []string{
		"2 6162", "2 6162", "2 0100000002010000",
		"3 " + "0100000000000000" + "0000000000000000" + "0300000000000000",
		"2 " + "0000000000000000" + "0000000000000040",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSizeIsLinear(t *testing.T) {
	for name, program := range map[string]func(n int) string{
		"members times calls": func(n int) string {
			return "val r = ref (fn x => x + 0)\n" + lines(n, "val () = r := (fn x => x + #) val () = out (!r 1)")
		},
		"nested lambdas that name the top level": func(n int) string {
			return "fun bind (x, k) : unit = k (x + 1)\n" + lines(n, "val g# = (out #; #)") +
				"val () = " + lines(n, "bind (g#, fn _ => ") + "()" + strings.Repeat(")", n)
		},
		"a chain of local functions": func(n int) string {
			return "fun all n = let fun f0 x = x + n\n" + lines(n, "val y# = n + # fun f@ x = f# x + y#") +
				fmt.Sprintf("in f%d 0 end val () = out (all 1)", n)
		},
	} {
		t.Run(name, func(t *testing.T) {
			size := func(n int) (size int) {
				p := convert(t, program(n))
				for _, f := range p.Funcs {
					size += len(f.Vars)
					if f.TopLevel && f.Size() > 2000 {
						t.Errorf("a piece of the top level has size %d", f.Size())
					}
				}
				return size
			}
			if small, large := size(100), size(1000); large > 13*small {
				t.Errorf("ten times the program gives %d variables, up from %d", large, small)
			}
		})
	}
}
