package elaborate_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"basalt/elaborate"
	"basalt/internal/diag"
	"basalt/tests/xmltest"
)

// survives requires well-formed CoreML, or else errors that can be shown and have places,
// unless a whole file is not text.
func survives(t *testing.T, options elaborate.Options) {
	t.Helper()
	options.Library = xmltest.Library()
	_, diagnostics := elaborated(t, options)
	shown := diag.Render(diagnostics)
	for _, d := range diagnostics {
		if d.Severity == diag.Error && d.Span.File == nil && !strings.HasPrefix(d.Message, "cannot read") {
			t.Errorf("an error has no place:\n%s", shown)
		}
	}
}

func FuzzStandardML(f *testing.F) {
	for _, seed := range []string{
		`fun f 0 = 1 | f n = n * f (n - 1) val s = "a\n\^A\u0041\  \" ^ str #"b" val r = (~1.5e~3, 0wx1F, 0b1_0)`,
		`datatype 'a t = L | N of 'a u withtype 'a u = {k : 'a, r : 'a t ref} fun g (x as N {k, ...}) = [k] | g _ = nil`,
		`exception E of int exception F = E val x = (raise F 1) handle E n => n | _ => let val r = ref 0 in while !r < 2 do r := 2; !r end`,
		`signature S = sig eqtype t type u structure A : sig type v end sharing type t = A.v val x : t end where type u = int`,
		`functor F (type t val x : t) :> sig type u val y : u end = struct datatype u = U of t val y = U x end structure B = F (type t = int val x = 1) open B`,
		`infixr 5 ++ fun (a ++ b) c = if a andalso b then c else op ++ (b, a) c nonfix ++ local val rec h = fn x => h x in val k = #1 (h, ()) end`,
		`abstype a = A | B with fun p (A | B) = #[1, 2] end datatype b = datatype bool val ('a, ''b) q = fn (x : 'a, y : ''b) => y = y do ()`,
		`val c = _import "cos" pure : real -> real; val e = _export "e" : (int -> int) -> unit; val (g, s) = _symbol "v" alloc : (unit -> int) * (int -> unit);`,
		"(*#line 3.1 \"b.sml\"*) (* (* *) *) structure A = struct val x = (1, fun f x = case x of | 1 => end\r\n(*) note\nval y = {a = 1, a}",
		`signature T = sig datatype d = D of d exception X include sig val v : 'a -> 'a end end structure C = let in struct end end : T`,
	} {
		f.Add(seed)
	}
	name := filepath.Join(f.TempDir(), "a.sml")
	f.Fuzz(func(t *testing.T, text string) {
		write(t, name, text)
		survives(t, elaborate.Options{Files: []string{name}, DefaultAnnotations: []string{"allowSuccessorML true", "allowFFI true", "warnUnused true"}})
	})
}

func FuzzMLBasis(f *testing.F) {
	f.Add(`$(SML_LIB)/basis/basis.mlb local a.sml in structure B = A and A signature S functor G = F end`, "")
	f.Add(`basis X = bas "b.mlb" end and Y = let a.sml in bas end end open X Y; (* note *) _prim _value "="`, "")
	f.Add(`ann "warnUnused true" "forceUsed" "nonexhaustiveMatch error" in $(HERE)/$(NAME).sml end`, "HERE .\r\nNAME $(STEM)\n\nSTEM a")
	f.Add(`ann "onDemand true" in a.sml end main.mlb $(LOOP)`, "LOOP x$(LOOP)\n")
	folder := f.TempDir()
	main, paths := filepath.Join(folder, "main.mlb"), filepath.Join(folder, "map")
	write(f, filepath.Join(folder, "a.sml"), "structure A = struct val x = () end signature S = sig end functor F () = A")
	write(f, filepath.Join(folder, "b.mlb"), "a.sml")
	innerSlash := regexp.MustCompile(`(\w|\$\(\w+\))/`)
	f.Fuzz(func(t *testing.T, text, pathMap string) {
		if both := text + " " + pathMap; strings.Contains(both, "..") || strings.ContainsAny(innerSlash.ReplaceAllString(both, ""), `/\`) {
			t.Skip("a path might leave the folder")
		}
		write(t, main, text)
		write(t, paths, pathMap)
		survives(t, elaborate.Options{Files: []string{main}, Paths: []elaborate.PathSetting{{Map: paths}}})
	})
}

func write(t testing.TB, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
