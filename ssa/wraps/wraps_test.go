package wraps_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"basalt/ssa/ir"
	"basalt/ssa/ssatest"
	"basalt/ssa/wraps"
)

func TestGolden(t *testing.T) { ssatest.Golden(t, "wraps.txtar", wraps.Run) }

// randomLoops gives nested loops over sums that overflow, any part of which may be shown.
func randomLoops(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 0))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	op := func() string { return pick("add63", "sub63", "mul63") }
	number := func() string { return fmt.Sprint(r.Int64()>>1-1<<61, ":w64") }
	sometimes := func(v string) string { return pick("", "", "", "cCall show "+v) }
	return fmt.Sprintf(`foreign show
fun main() toplevel {
goto outer(0:w8, %s, %s)
outer(i: w8, total: w64, last: w64):
%s
goto inner(0:w8, %s)
inner(j: w8, sum: w64):
product: w64 = %s sum, %s
%s
switch j [1 skip, 4 next] else adds
skip:
goto join(product)
adds:
more: w64 = %s product, %s
goto join(more)
join(joined: w64):
%s
k: w8 = add j, 1:w8
goto inner(k, joined)
next:
grown: w64 = %s total, sum
h: w8 = add i, 1:w8
switch i [%s done] else again
again:
goto outer(h, grown, product)
done:
cCall show grown
cCall show last
return
}
`, number(), pick("0:w64", "9000000000000000000:w64"), sometimes("total"), pick("total", number()), op(), number(), sometimes("product"),
		op(), pick("total", "sum", number()), sometimes("joined"), op(), pick("0", "3"))
}

func TestRandom(t *testing.T) {
	changed := 0
	ssatest.Generated(t, randomLoops, 300, func(p *ir.Program) {
		if wraps.Run(p); strings.Contains(p.String(), "wrap63") {
			changed++
		}
	})
	if changed < 50 {
		t.Errorf("only %d programs changed", changed)
	}
}
