package monomorph_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"basalt/defunctorize"
	"basalt/internal/diag"
	"basalt/monomorph"
	"basalt/tests/xmltest"
)

// chain gives a line for each level, in which %[1]d is the level and %[2]d the one below.
func chain(levels int, step string) string {
	var text strings.Builder
	for level := 1; level <= levels; level++ {
		fmt.Fprintf(&text, "\n"+step, level, level-1)
	}
	return text.String() + "\n"
}

// Each program doubles at each level: a few levels compile, and forty are refused at the use that asks for them.
func TestGrowthLimits(t *testing.T) {
	for name, c := range map[string]struct{ first, step, last, want string }{
		"functors": {
			"functor F0 () = struct val _ = show 1 end",
			"functor F%[1]d () = struct structure A = F%[2]d () structure B = F%[2]d () end",
			"structure M = F%d ()", `test.sml:42:15: error: expanding functors makes more than \d+ steps`,
		},
		"abstract types": {
			"structure A0 :> sig type 'a t val x : 'a t list end = struct type 'a t = 'a list val x = [] end",
			"structure A%[1]d :> sig type 'a t val x : 'a t list end = struct type 'a t = 'a A%[2]d.t A%[2]d.t val x = [] end",
			"val _ = show A%d.x", `test.sml:42:\d+: error: expanding functors and abstract types makes`,
		},
		"instances": {
			"fun f0 x = show x",
			"fun f%[1]d x = (f%[2]d (x, 1); f%[2]d (x, true))",
			"val _ = f%d ()", `test.sml:42:9: error: copying polymorphic code for each of its types makes more than`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			refusal := func(levels int) string {
				p, diagnostics := defunctorize.Translate(xmltest.Elaborate(t, c.first+chain(levels, c.step)+fmt.Sprintf(c.last, levels)))
				if p != nil {
					_, diagnostics = monomorph.Run(p)
				}
				return diag.Render(diagnostics)
			}
			if got := refusal(8); got != "" {
				t.Error(got)
			}
			if got := refusal(40); !regexp.MustCompile(c.want).MatchString(got) {
				t.Errorf("want %s, got:\n%s", c.want, got)
			}
		})
	}
}
