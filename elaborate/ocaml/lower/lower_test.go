package lower_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"basalt/elaborate"
	"basalt/elaborate/coreml"
	"basalt/elaborate/ocaml/env"
	"basalt/elaborate/ocaml/lower"
	"basalt/elaborate/ocaml/project"
	"basalt/elaborate/symbol"
	"basalt/elaborate/types"
	"basalt/lib"
)

// What programs print is tested in tests/programs. These tests are of what they cannot see.

func lowered(t *testing.T, text string) (*coreml.Program, string) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "main.ml")
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	program, diagnostics := elaborate.Program(elaborate.Options{Files: []string{name}, Library: lib.FS})
	if program == nil {
		return nil, diagnostics[0].Message
	}
	if err := coreml.Check(program); err != nil {
		t.Fatal(err)
	}
	return program, program.String()
}

func TestOnlyUnnameableTypesNeedCoercions(t *testing.T) {
	for text, want := range map[string]bool{
		`module A = Set.Make (Int) module B = Set.Make (Int) let _ = A.cardinal (B.singleton 1)`:                                false,
		`module M : sig type t val x : t val f : t -> int end = struct type t = int let x = 1 let f = succ end let _ = M.f M.x`: false,
		`let f (type a) (x : a) = let module M = struct type t = A of a end in match M.A x with A y -> y let _ = f 1`:           false,
		`let map f = function Ok x -> Ok (f x) | Error _ as e -> e let _ = map float (Ok 1)`:                                    false,
		`let l = List.rev [] let _ = 1 :: l`:                                                  false,
		`let rec length : 'a. 'a list -> int = function [] -> 0 | _ :: l -> 1 + length l`:     false,
		`let l = List.rev [] let _ = (1 :: l, "" :: l)`:                                       true,
		`let rec f : 'a. 'a -> int -> int = fun x n -> if n = 0 then 0 else f (x, x) (n - 1)`: true,
	} {
		program, shown := lowered(t, text)
		if program == nil || strings.Contains(shown, "_coerce") != want {
			t.Errorf("%s: want coercions %v, in\n%s", text, want, shown)
		}
	}
}

func TestUnusedCodeOfLibrariesAndFunctorsIsNotLowered(t *testing.T) {
	program, shown := lowered(t, `module M = Map.Make (Int) let _ = M.mem 1 M.empty let _ = List.length []
		module F (X : sig val k : int end) = struct let helper () = X.k let idle () = 0 let used () = helper () end
		module N = F (struct let k = 1 end) let _ = N.used ()`)
	if program == nil {
		t.Fatal(shown)
	}
	for name, want := range map[string]bool{
		"List.length": true, "List.sort": false, "Main.M.mem": true, "Main.M.merge": false, "Main.N.helper": true, "Main.N.idle": false,
	} {
		if slices.ContainsFunc(program.Vars, func(v coreml.Var) bool { return v.Name == name }) != want {
			t.Errorf("%s: want lowered %v", name, want)
		}
	}
}

func TestUsersHaveOnlyStandardExternals(t *testing.T) {
	for _, name := range []string{"my_stub", "%prim add", "%c abs"} {
		program, message := lowered(t, `external f : int -> int = "`+name+`" let _ = f 1`)
		if program == nil || !strings.Contains(message, "_refuse") {
			t.Errorf("%s gives %.80s", name, message)
		}
	}
}

func TestEachStandardExternalIsInTheLibrary(t *testing.T) {
	table, err := os.ReadFile("standard.txt")
	if err != nil {
		t.Fatal(err)
	}
	symbols := symbol.NewTable()
	library := project.Load(nil, lib.FS, symbols).Checker
	var text strings.Builder
	for line := range strings.Lines(string(table)) {
		unit, member := lower.Standard(strings.Fields(line)[:1])
		value, found := library.Unit(unit, true).Module.Find(env.Name{Space: env.Values, Symbol: symbols.Intern(member)}).(*env.Value)
		if !found {
			t.Fatalf("the library lacks %s", line)
		}
		text.WriteString("external f : ")
		for typ := types.Resolve(value.Scheme.Body); typ.Kind == types.Arrow; typ = types.Resolve(typ.Args[1]) {
			text.WriteString("_ -> ")
		}
		text.WriteString(`_ = "` + strings.Fields(line)[0] + `" let g () = f `)
	}
	if program, message := lowered(t, text.String()); program == nil || strings.Contains(message, "_refuse") {
		t.Errorf("%.200s", message)
	}
}
