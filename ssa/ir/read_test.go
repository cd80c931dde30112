package ir

import (
	"strings"
	"testing"

	"basalt/internal/source"
)

func TestReadLocatesFaults(t *testing.T) {
	for _, c := range []struct{ old, broken, want string }{
		{"raise e", "raise q", "p.ssa:34:9: unknown variable q"},
		{"raise e", "raise x", "p.ssa:34:3: operand 1 has type w32, not exn"},
		{"raise e", "", "p.ssa:33:1: this block is empty"},
		{"raise e", "raise e,", "p.ssa:34:11: the line ends too soon"},
		{"raise e", "z2: w32 = raise e", "p.ssa:34:3: a block must end with an exit"},
		{"-3:w32", "256:w8", "p.ssa:20:13: 256 does not fit 8 bits"},
		{"-7:intinf", "0x4000000000000000:intinf", "p.ssa:12:30: 0x4000000000000000 is not an integer of 63 bits"},
		{"Fail($1)", "Fail($Overflow)", "p.ssa:10:1: a field has type exn"},
		{"weak(ref)", "weak(ref, ref)", "p.ssa:6:1: a weak pointer needs one field"},
		{"globalSet total x", "collectNursery 0:w64", "p.ssa:21:3: collectNursery is only for the compiler's own use"},
		{"globalSet total x", "v: bytes = intInfLimbs 1:intinf", "p.ssa:21:3: intInfLimbs needs an array(w64)"},
		{"foreign sin pure", "foreign sin\nexport `a;b`: Int32", "p.ssa:15:1: `a;b` is not a name that C allows"},
		{"foreign sin pure", "foreign sin\nexport f(long)", "p.ssa:15:1: long is not a type"},
		{"return a, b\n}", "return a, b", "p.ssa:16:1: the function has no closing brace"},
		{"fun main()", "fun start()", "p.ssa:1:1: there is no main function"},
	} {
		text := strings.Replace(sample, c.old, c.broken, 1)
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
			_, faults := Read(source.NewFile("p.ssa", saved))
			if len(faults) != 1 || !strings.HasPrefix(faults[0].Span.String()+": "+faults[0].Message, c.want) {
				t.Errorf("%q: got %v, want %q", c.broken, faults, c.want)
			}
		}
	}
}

func TestReadGivesOrigins(t *testing.T) {
	p, faults := Read(source.NewFile("p.ssa", sample))
	if faults != nil {
		t.Fatal(faults)
	}
	if from := p.Origins.Get(p.Funcs[0].Blocks[0].Stmts[1].Origin); from.Span.String() != "p.ssa:18:3" || from.Function != "List.sum" {
		t.Errorf("got %v in %s", from.Span, from.Function)
	}
}

func TestSymbolsAreNotShortened(t *testing.T) {
	long := strings.Repeat("long", longestName)
	text := "type exn = Exn\nforeign " + long + "\nexport f(Int32, Real64): Bool private\nexport g()\nexport v: Word8\n\nfun " +
		long + "() entry {\n  return\n}\n\nfun main() {\n  return\n}\n"
	if p, err := Parse(text); err != nil || p.String() != text {
		t.Errorf("got %v, %v", p, err)
	}
}

// Any text gives a fault with a place, or a program whose own text is accepted too.
func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add("export f(Int32): Bool\nfun main() {\n  return\n}")
	f.Fuzz(func(t *testing.T, text string) {
		p, faults := Read(source.NewFile("p.ssa", text))
		if faults != nil {
			if place := faults[0].Span.String(); !strings.HasPrefix(place, "p.ssa:") {
				t.Errorf("%s has the place %s", faults[0].Message, place)
			}
		} else if _, faults = Read(source.NewFile("printed.ssa", p.String())); faults != nil {
			t.Errorf("%s: %s, in:\n%s", faults[0].Span, faults[0].Message, p)
		}
	})
}
