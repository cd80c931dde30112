package inline

import (
	"fmt"
	"strings"
	"testing"

	"basalt/internal/prim"
	"basalt/internal/source"
	"basalt/ssa/ir"
	"basalt/ssa/shrink"
	"basalt/ssa/ssatest"
)

func functions(threshold int) func(*ir.Program) {
	return func(p *ir.Program) { Functions(p, threshold) }
}

func recursive(threshold int) func(*ir.Program) {
	return func(p *ir.Program) { Recursive(p, threshold) }
}

func baseCases(p *ir.Program) { BaseCases(p, 60) }

func TestBaseCases(t *testing.T) { ssatest.Golden(t, "basecases.txtar", baseCases) }
func TestRecursive(t *testing.T) { ssatest.Golden(t, "recursive.txtar", recursive(60)) }
func TestLoops(t *testing.T)     { ssatest.Golden(t, "loops.txtar", Loops) }
func TestContify(t *testing.T)   { ssatest.Golden(t, "contify.txtar", Contify) }
func TestLeaves(t *testing.T)    { ssatest.Golden(t, "leaves.txtar", Leaves) }
func TestFunctions(t *testing.T) { ssatest.Golden(t, "functions.txtar", functions(9)) }

func TestCountsSteerInlining(t *testing.T) {
	ssatest.Golden(t, "counts.txtar", func(p *ir.Program) { p.Hot = 1000; Functions(p, 9) })
}

func TestRandom(t *testing.T) {
	ssatest.Random(t, 100, shrink.Program, Leaves, Contify, Loops, baseCases, functions(200), Contify, recursive(1000), baseCases)
}

func TestOriginsNameTheInlinedCall(t *testing.T) {
	p := ssatest.Parse(t, `
		foreign tick
		fun leaf() {
		  cCall tick
		  return
		}
		fun main() toplevel {
		  tailcall leaf()
		}`)
	call := p.Origins.Add(source.Span{}, "main")
	p.Funcs[p.Main].Blocks[0].Exit.Origin = call
	p.Funcs[0].Blocks[0].Stmts[0].Origin = p.Origins.Add(source.Span{}, "leaf")
	Leaves(p)
	stmt := p.Funcs[p.Main].Blocks[0].Stmts[0]
	if got := p.Origins.Get(stmt.Origin); stmt.Op != prim.CCall || got.Function != "leaf" || got.Caller != call {
		t.Errorf("the inlined %v has the origin %+v", stmt.Op, got)
	}
}

func TestGrowthIsBounded(t *testing.T) {
	const chain, ticks = 400, 20
	var text strings.Builder
	text.WriteString("foreign tick\nfun main() toplevel {\ntailcall f0()\n}\n")
	for i := range chain {
		fmt.Fprintf(&text, "fun f%d() {\n%stailcall f%d()\n}\n", i, strings.Repeat("cCall tick\n", ticks), i+1)
	}
	fmt.Fprintf(&text, "fun f%d() {\nreturn\n}\n", chain)
	for name, pass := range map[string]func(*ir.Program){"contify": Contify, "inline": functions(10_000)} {
		p := ssatest.Parse(t, text.String())
		pass(p)
		if len(p.Funcs) > 10 {
			t.Errorf("%s leaves %d functions", name, len(p.Funcs))
		}
		for _, f := range p.Funcs {
			if f.Size() > p.Limits.InlineGrowth {
				t.Errorf("%s makes a function of size %d", name, f.Size())
			}
		}
	}
}
