package clearglobals

import (
	"fmt"
	"strings"
	"testing"

	"basalt/internal/prim"
	"basalt/ssa/promote"
	"basalt/ssa/splittypes"
	"basalt/ssa/ssatest"
)

func TestGolden(t *testing.T) { ssatest.Golden(t, "clearglobals.txtar", Program) }

func TestRandomPrograms(t *testing.T) {
	ssatest.Random(t, 40, splittypes.Program, promote.Program, Program)
	ssatest.RandomData(t, 100, splittypes.Program, promote.Program, Program)
}

// Each global could be cleared in each failing branch, but must be cleared where the program goes on.
func TestManyGlobalsAndFailingBranches(t *testing.T) {
	const count = 3000
	var text strings.Builder
	repeat := func(format string) {
		for i := range count {
			fmt.Fprintf(&text, format, i)
		}
	}
	text.WriteString("type bytes = array(w8)\nforeign input\n")
	repeat("global g%d: bytes\n")
	text.WriteString("fun work() {\ntailcall work()\n}\nfun main() toplevel {\nx: bytes = arrayNew 1:w64\n")
	repeat("globalSet g%d x\nc%[1]d: bool = cCall input\nswitch c%[1]d [true fail%[1]d] else ok%[1]d\nfail%[1]d:\ncall work()\nok%[1]d:\n")
	repeat("y%d: bytes = globalGet g%[1]d\n")
	text.WriteString("goto wait\nwait:\ngoto last\nlast:\ntailcall work()\n}\n")
	p := ssatest.Parse(t, text.String())
	before := p.Size()
	Program(p)
	blocks := p.Funcs[p.Main].Blocks
	last := blocks[len(blocks)-1].Stmts
	if len(last) != count || last[0].Op != prim.GlobalSet {
		t.Errorf("%d globals are cleared before the last call, not %d", len(last), count)
	}
	if added := p.Size() - before; added > p.Limits.ClearLeast*count {
		t.Errorf("%d stores were added", added)
	}
}
