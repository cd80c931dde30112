package elaborate_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"basalt/elaborate"
	"basalt/elaborate/sml/lexer"
	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/tests/xmltest"
)

// refused requires one error, whose place and message match a pattern.
func refused(t *testing.T, options elaborate.Options, pattern string) {
	t.Helper()
	options.Library = xmltest.Library()
	_, diagnostics := elaborated(t, options)
	if len(diagnostics) != 1 || !regexp.MustCompile(pattern).MatchString(diagnostics[0].Span.String()+": "+diagnostics[0].Message) {
		t.Errorf("want %s, got:\n%s", pattern, diag.Render(diagnostics))
	}
}

func TestTypeLimits(t *testing.T) {
	for name, c := range map[string]struct{ first, step, want string }{
		"functions":     {"fun f0 x = (x, x)", "fun f@ x = f# (f# x)", `a.sml:\d\d:1: a type here is nested more than`},
		"abbreviations": {"type 'a t0 = 'a * 'a", "type 'a t@ = 'a t# t#", `a.sml:\d\d:1: a type here is nested more than`},
		"variables":     {"val x0 = fn x => x", "val x@ = (x#, x#)", `a.sml:\d\d:1: the types and signatures up to here are too large`},
		"signatures": {"signature S0 = sig type t end", "signature S@ = sig structure A : S# structure B : S# sharing A = B end",
			`a.sml:\d\d:1: the types and signatures up to here are too large`},
	} {
		t.Run(name, func(t *testing.T) { refused(t, inline(t, c.first+"\n"+repeated(40, "\n", c.step)), c.want) })
	}
}

func TestDeepTypes(t *testing.T) {
	lists := "fun f0 x = [x]\n" + repeated(14, " ", "fun f@ x = f# (f# x)")
	refused(t, inline(t, lists+"\nval x = "+strings.Repeat("f14 (", 20)+"()"+strings.Repeat(")", 20)), `a.sml:3:1: a type here is nested more than`)

	_, diagnostics := elaborated(t, inline(t, lists+"\nval _ = [f14 1, f14 ()]"))
	if shown := diag.Render(diagnostics); len(diagnostics) != 1 || len(shown) > 3000 {
		t.Errorf("%d errors in %d bytes", len(diagnostics), len(shown))
	}
}

func TestBasisLimits(t *testing.T) {
	t.Chdir(t.TempDir())
	nested := func(inner string) string {
		const levels = limit.BasisNesting * 2 / 3
		return strings.Repeat("local in ", levels) + inner + strings.Repeat(" end", levels)
	}
	write(t, "outer.mlb", nested("inner.mlb"))
	write(t, "inner.mlb", nested(""))
	refused(t, elaborate.Options{Files: []string{"outer.mlb"}}, `^inner.mlb:1:\d+: .*nested more than 10000 deep`)
	if _, diagnostics := elaborated(t, elaborate.Options{Files: []string{"inner.mlb"}}); diagnostics != nil {
		t.Error(diag.Render(diagnostics))
	}

	write(t, "map", "V0 x\n"+repeated(60, "\n", "V@ $(V#)$(V#)"))
	write(t, "path.mlb", "\n $(V60).sml")
	refused(t, elaborate.Options{Files: []string{"path.mlb"}, Paths: []elaborate.PathSetting{{Map: "map"}}}, `^path.mlb:2:2: the path variables here expand`)
}

// Reading on after an error must get past any word, wherever it stands.
func TestRecoveryAlwaysAdvances(t *testing.T) {
	name := filepath.Join(t.TempDir(), "a.sml")
	for kind := lexer.Abstype; kind <= lexer.Withtype; kind++ {
		for _, form := range []string{"val x = 1 %s", "val x = 1\n%s", "structure A = struct\n val x = 1\n %s", "signature A = sig\n type t\n %s", "val x = let\n val y = 1\n %s"} {
			text := fmt.Sprintf(form, strings.Trim(kind.String(), "`")) + "\n)"
			write(t, name, text)
			if _, diagnostics := elaborated(t, elaborate.Options{Files: []string{name}, Library: xmltest.Library()}); !diag.HasErrors(diagnostics) {
				t.Errorf("accepted: %s", text)
			}
		}
	}
}
