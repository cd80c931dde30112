package hoist_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"basalt/ssa/hoist"
	"basalt/ssa/ir"
	"basalt/ssa/ssatest"
)

// randomNest gives two counted loops around a checked index, and calls that reach the edges of the array and of the word.
func randomNest(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 0))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	wraps := pick("", "63")
	var text strings.Builder
	arithmetic := func(result, op, x, y string) string {
		if wraps != "" {
			return fmt.Sprintf("%s: w64 = %s63 %s, %s", result, op, x, y)
		}
		return fmt.Sprintf("%[1]sOver: bool = %[2]sOverflows %[3]s, %[4]s\nguard %[1]sOver, $Overflow\n%[1]s: w64 = %[2]s %[3]s, %[4]s", result, op, x, y)
	}
	fmt.Fprintf(&text, `type exn = Subscript | Overflow
static $Subscript: exn = Subscript
static $Overflow: exn = Overflow
foreign show
fun nest(size: w64, from: w64, n: w64, m: w64, by: w64, scale: w64) {
goto outer(from)
outer(i: w64):
more: bool = %s i, n
switch more [true start] else done
start:
goto inner(%s)
inner(j: w64):
again: bool = %s j, %s
switch again [true body] else next
body:
%s
%s
outside: bool = leU size, at
guard outside, $Subscript
cCall show at
%s
goto inner(k)
next:
%s
goto outer(h)
done:
return
}
fun main() toplevel {
`, pick("ltS", "leS"), pick("0:w64", "0:w64", "i", "from"), pick("ltS", "leS"), pick("m", "m", "i", "3:w64"),
		arithmetic("row", "mul", pick("i", "i", "j"), pick("scale", "scale", "2:w64", "i")),
		arithmetic("at", pick("add", "add", "sub"), "row", pick("j", "j", "i")),
		arithmetic("k", "add", "j", pick("1:w64", "1:w64", "2:w64", "by")),
		arithmetic("h", "add", "i", pick("1:w64", "3:w64", "by")))
	for call := range 40 {
		scale := int64(r.IntN(5) - 1)
		if r.IntN(6) == 0 {
			scale = 1<<62 - 1 - r.Int64N(3)
		}
		fmt.Fprintf(&text, "call nest(%d:w64, %d:w64, %d:w64, %d:w64, %d:w64, %d:w64) to after%[7]d handle raised%[7]d\n",
			r.IntN(150), r.IntN(5)-1, r.IntN(30), r.IntN(10)-1, 1+r.IntN(3), scale, call)
		fmt.Fprintf(&text, "raised%[1]d(e%[1]d: exn):\ncCall show e%[1]d\ngoto after%[1]d\nafter%[1]d:\n", call)
	}
	return text.String() + "return\n}\n"
}

func TestRandomNests(t *testing.T) {
	whole := 0
	ssatest.Generated(t, randomNest, 200, func(p *ir.Program) {
		hoist.Run(p)
		if strings.Count(p.String(), "cCall show at") == 3 {
			whole++
		}
	})
	if whole < 50 {
		t.Errorf("only %d nests were copied whole", whole)
	}
}
