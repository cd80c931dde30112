package elaborate_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"basalt/elaborate/sml/ast"
	"basalt/internal/diag"
)

func repeated(n int, separator, format string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.ReplaceAll(strings.ReplaceAll(format, "#", fmt.Sprint(i)), "@", fmt.Sprint(i+1))
	}
	return strings.Join(parts, separator)
}

func TestLongPrograms(t *testing.T) {
	const beyond = ast.MaxDepth + 10
	for name, text := range map[string]string{
		"list":         "val l = [" + repeated(beyond, ",", "#") + "]",
		"conses":       "val l = " + repeated(beyond, " :: ", "#") + " :: nil",
		"sequence":     "val l = (" + repeated(beyond, ";", "()") + ")",
		"declarations": "val x0 = () " + repeated(beyond, " ", "val x@ = x#"),
		"case":         "datatype t = " + repeated(5000, "|", "C#") + " val f = fn " + repeated(5000, "|", "C# => #"),
		"shared types": "val x0 = 1 " + repeated(100, " ", "val x@ = (x#, x#)") + " val same = x100 = x100",
		"functors": "functor F (X : sig type t val x : t end) = struct datatype t = T of X.t val x = T X.x end " +
			"structure A0 = struct type t = int val x = 1 end " + repeated(2000, " ", "structure A@ = F (A#)") + " val x = A2000.x",
	} {
		if _, diagnostics := elaborated(t, inline(t, text)); len(diagnostics) > 0 {
			t.Errorf("%s: %s", name, diag.Render(diagnostics))
		}
	}
}

func TestNestingLimit(t *testing.T) {
	const beyond = ast.MaxDepth + 10
	for name, text := range map[string]string{
		"parentheses": "val x = " + strings.Repeat("(", beyond),
		"operators":   "val x = 1" + strings.Repeat(" + 1", beyond),
		"types":       "type t = int" + strings.Repeat(" list", beyond),
		"parameters":  "fun f" + strings.Repeat(" _", beyond) + " = 1",
		"structures":  strings.Repeat("structure A = struct ", beyond),
	} {
		if _, diagnostics := elaborated(t, inline(t, text)); len(diagnostics) != 1 || !strings.Contains(diagnostics[0].Message, "nested more than") {
			t.Errorf("%s: %s", name, diag.Render(diagnostics))
		}
	}
}

// TestDamagedPrograms changes a few words of the test programs. Each must then give well-formed
// CoreML or located errors.
func TestDamagedPrograms(t *testing.T) {
	var programs [][]string
	word, comment := regexp.MustCompile(`"[^"\n]*"|[\w'.]+|[-!%&$#+/:<=>?@~^|*]+|\S`), regexp.MustCompile(`\(\* .*? \*\)`)
	for _, name := range []string{"core", "modules", "extensions"} {
		archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			programs = append(programs, word.FindAllString(comment.ReplaceAllString(string(file.Data), ""), -1))
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		words := slices.Clone(programs[random.IntN(len(programs))])
		for range 1 + random.IntN(2) {
			// A word of the same sort often keeps the syntax right, which gets the damage to the checker.
			i, j := random.IntN(len(words)), random.IntN(len(words))
			for tries := 0; tries < 20 && len(words[j]) != len(words[i]); tries++ {
				j = random.IntN(len(words))
			}
			words[i] = words[j]
		}
		text := strings.Join(words, " ")
		options := inline(t, text)
		options.DefaultAnnotations = []string{"allowSuccessorML true", "allowFFI true", "allowPrim true", "allowOverload true"}
		_, diagnostics := elaborated(t, options)
		if t.Failed() || slices.ContainsFunc(diagnostics, func(d diag.Diagnostic) bool { return d.Span.File == nil }) {
			t.Fatalf("%s\n%s", text, diag.Render(diagnostics))
		}
	}
}

// Types that share their parts are exponential as trees, and explaining them must not unfold that.
func TestClashOfSharedTypes(t *testing.T) {
	text := "val x0 = 1 val y0 = 1 " + repeated(100, " ", "val x@ = (x#, x#) val y@ = (y#, y#)") + ` val _ = [(x100, 1), (y100, "a")]`
	_, diagnostics := elaborated(t, inline(t, text))
	if got := diag.Render(diagnostics); len(diagnostics) != 1 || !strings.Contains(got, "before: _ * int\n") || !strings.Contains(got, "here:   _ * string\n") {
		t.Error(got)
	}
}

// The second reading of a faulty program must find no fault in phrases that only look like the usual slips.
func TestExplainingInventsNoErrors(t *testing.T) {
	const text = `infix && fun a && b = a andalso b
		fun return x = x val def = return (true && false)
		fun f (SOME when :: _) = when | f _ = 0
		fun g NONE x = x | g (SOME y) _ = y
		val SOME z = SOME 1 val h :: _ = [1]
		type list = int val n : list = 1
		val last = nowhere`
	if _, diagnostics := elaborated(t, inline(t, text)); len(diagnostics) != 1 || diagnostics[0].Message != "unbound value nowhere" {
		t.Error(diag.Render(diagnostics))
	}
}
