// Package xmltest helps to test the stages that make and change XML: it translates Standard ML text
// over a tiny library, and gives the meaning of SXML by evaluating it. Only tests import it.
package xmltest

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"basalt/defunctorize"
	"basalt/defunctorize/xml"
	"basalt/elaborate"
	"basalt/elaborate/coreml"
)

// prelude is the whole library. What a program gives to show is what Run reports.
const prelude = `
structure Toplevel_ = struct fun finish () = () fun uncaught (_ : exn) = () end
structure Int32Ops_ = struct
  val op + = _prim "add" : int * int -> int;
  val op - = _prim "sub" : int * int -> int;
  val op < = _prim "ltS" : int * int -> bool;
end
fun show (x : 'a) = (_prim "touch" : 'a -> unit;) x
fun exnName e = (_prim "exnName" : exn -> string;) e
fun newArray (n : int) : 'a array = (_prim "arrayNew" : int64 -> 'a array;) ((_prim "resizeS" : int -> int64;) n)
type big = intInf
type size = int64
type opaque = any
val noisy = (show "noisy"; 1)
`

// Library gives a library of a few lines, which is much quicker to load than the real one.
func Library() fstest.MapFS {
	return fstest.MapFS{
		"basis/basis.mlb":        {Data: []byte(`_prim ann "onDemand true" in "core" end`)},
		"basis/default.mlb":      {Data: []byte(`basis.mlb`)},
		"basis/core/prelude.sml": {Data: []byte(prelude)},
	}
}

// Elaborate gives the CoreML of a program, which may use or-patterns and vector syntax.
func Elaborate(t testing.TB, text string) *coreml.Program {
	t.Helper()
	file := filepath.Join(t.TempDir(), "test.sml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	p, diagnostics := elaborate.Program(elaborate.Options{
		Files:              []string{file},
		Library:            Library(),
		DefaultAnnotations: []string{"allowFFI true", "allowPrim true", "allowOrPats true", "allowVectorExpsAndPats true"},
	})
	if p == nil {
		t.Fatalf("rejected: %v", diagnostics)
	}
	return p
}

// Translate gives the checked XML of a program.
func Translate(t testing.TB, text string) *xml.Program {
	t.Helper()
	p, diagnostics := defunctorize.Translate(Elaborate(t, text))
	if p == nil {
		t.Fatalf("rejected: %v", diagnostics)
	}
	if err := xml.Check(p); err != nil {
		t.Fatalf("%v\n%s", err, p)
	}
	return p
}

// Steps gives every step of p that has the form R.
func Steps[R xml.Rhs](p *xml.Program) []R {
	var steps []R
	xml.WalkDecs(p.Decs, func(dec xml.Dec) {
		if val, ok := dec.(*xml.Val); ok {
			if step, ok := val.Rhs.(R); ok {
				steps = append(steps, step)
			}
		}
	})
	return steps
}

// Named gives the types of the variables of p that have a name.
func Named(p *xml.Program, name string) []string {
	var types []string
	xml.WalkBinders(p.Decs, func(v *xml.VarID) {
		if p.Vars[*v].Name == name {
			types = append(types, p.TypeString(p.TypeOf(*v)))
		}
	})
	return types
}
