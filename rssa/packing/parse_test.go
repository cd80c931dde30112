package packing

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"basalt/internal/diag"
	"basalt/internal/source"
)

var parseCases = []struct{ text, want string }{
	{"", ""},
	{"region_0: a#1, b#2+, Tree.insert\nold: c", "region_0<a#1 region_0<b#2+ region_0<Tree.insert old<c"},
	{"\uFEFF# note\r\n\r\n\tgrün :f#1 ,g,\t# why: this\r\ngrün: f#1 h #too\r\n", "grün<f#1 grün<g grün<h"},
	{"## title\nops: ##, List.@#1, ::#2, #+#1 #", "ops<## ops<List.@#1 ops<::#2 ops<#+#1"},
	{"a: x\n  y, z", "a<x p:2:3 this line has no colon"},
	{"a b: x\n: y", "p:1:1 expected a group's name, or stack, heap or old, before the colon p:2:1 expected a group's name, or stack, heap or old, before the colon"},
	{"a:#", "p:1:1 no allocation or function follows a:"},
	{"a: # nothing", "p:1:1 no allocation or function follows a:"},
	{"a: f#1\nstack: g, f#1", "a<f#1 stack<g p:2:11 f#1 is in both a and stack"},
}

func describe(rules []Rule) (words []string) {
	for _, rule := range rules {
		words = append(words, rule.Place+"<"+rule.Member)
	}
	return words
}

func TestParse(t *testing.T) {
	for _, c := range parseCases {
		rules, problems := Parse(source.NewFile("p", c.text))
		words := describe(rules)
		for _, problem := range problems {
			words = append(words, problem.Span.String(), problem.Message)
		}
		if got := strings.Join(words, " "); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

// Any text gives rules that point at their own words and read back the same, and errors that can be shown.
func FuzzParse(f *testing.F) {
	for _, c := range parseCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := source.NewFile("p", text)
		rules, problems := Parse(file)
		if shown := diag.Render(problems); strings.Count(shown, "p:") < len(problems) {
			t.Errorf("an error has no place:\n%s", shown)
		}
		var written strings.Builder
		for _, rule := range rules {
			if at := file.Text[rule.Span.Start:rule.Span.End]; at != rule.Member {
				t.Errorf("%q points at %q", rule.Member, at)
			}
			fmt.Fprintf(&written, "%s: %s,\n", rule.Place, rule.Member)
		}
		if again, problems := Parse(source.NewFile("p", written.String())); problems != nil || !slices.Equal(describe(again), describe(rules)) {
			t.Errorf("%q reads back as %q, %v", describe(rules), describe(again), problems)
		}
	})
}
