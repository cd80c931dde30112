package rssa

import (
	"strings"
	"testing"

	"basalt/rssa/ir"
	ssa "basalt/ssa/ir"
	"basalt/ssa/ssatest"
)

// golden tests the passes that follow Lower, with RSSA's checker after each.
func golden(t *testing.T, file string, passes ...func(*ir.Program)) {
	ssatest.Golden(t, file, func(program *ssa.Program) {
		p := Lower(program)
		for _, pass := range passes {
			pass(p)
			if err := ir.Check(p); err != nil {
				t.Errorf("%v\n%s", err, p.Program)
			}
		}
	})
}

func TestLimitChecks(t *testing.T) { golden(t, "limits.txtar", InsertLimitChecks) }

func TestPolls(t *testing.T) { golden(t, "polls.txtar", InsertPolls, InsertLimitChecks) }

func TestBarriers(t *testing.T) { golden(t, "barriers.txtar", InsertLimitChecks, InsertBarriers) }

func TestRoots(t *testing.T) { golden(t, "roots.txtar", InsertLimitChecks, InsertRoots) }

func TestLayouts(t *testing.T) {
	cases := []struct{ declaration, want string }{
		{"list = Nil | Cons(w32, list)", "Nil constant 0 | Cons tag 0 to 16 bytes at [8 0]"},
		{"mixed = (w8, r64, w32, list, bool)", "tag 0 to 24 bytes at [20 8 16 0 21]"},
		{"cell = (mut w8)", "tag 0 to 8 bytes at [0]"},
		{"maybe = None | Some(mixed)", "None constant 0 | Some is its field"},
		{"maybeList = None | Some(list)", "None constant 8 | Some is its field"},
		{"nat = Zero | Next(nat)", "Zero constant 0 | Next tag 0 to 8 bytes at [0]"},
		{"maybeInt = None | Some(w32)", "None constant 0 | Some tag 1 packed at [4]"},
		{"tree = Leaf(w32, w8) | Node(tree, tree)", "Leaf tag 1 packed at [4 3] | Node tag 2 to 16 bytes at [0 8]"},
		{"complexes = array(r64, r64)", "elements of 16 bytes at [0 8]"},
		{"pairs = array(w8, w32)", "elements of 8 bytes at [4 0]"},
		{"wide = K | A(w32, list) | B(r64) | C(r64) | D(r64) | E(r64) | F(r64) | G(r64) | H(r64)",
			"K constant 0 | A number 1 in 16 bytes at [4 8] | B number 2 in 16 bytes at [8]"},
	}
	text := "type exn = Fail\n"
	for _, c := range cases {
		text += "type " + c.declaration + "\n"
	}
	p := Lower(ssatest.Parse(t, text))
	for i, c := range cases {
		if got := p.DescribeLayout(ssa.FirstObjectType + 1 + ssa.TypeID(i)); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", c.declaration, got, c.want)
		}
	}
}

func TestSummaries(t *testing.T) {
	p := Lower(ssatest.Parse(t, `type exn = Fail
type cell = (mut w32)
static $Fail: exn = Fail
fun checks(c: bool) {
  guard c, $Fail
  return
}
fun handles(c: bool) {
  call checks(c) to b1 handle b2
b1:
  return
b2(e: exn):
  return
}
fun ping(r: cell): cell {
  x: w32 = get .0 r
  tailcall pong(x)
}
fun pong(x: w32): cell {
  r: cell = new x
  tailcall ping(r)
}
`))
	cycle := "collects, reads, recursive, on a cycle of tail calls"
	for id, want := range []string{"raises", "pure", cycle, cycle} {
		if got := p.Summaries[id].String(); got != want {
			t.Errorf("%s: got %q, want %q", p.Funcs[id].Name, got, want)
		}
	}
}

func TestConstructions(t *testing.T) { golden(t, "constructions.txtar", LoopConstructions) }

func TestSampling(t *testing.T) {
	golden(t, "sampling.txtar", func(p *ir.Program) { SampleAllocations(p, true) })
}
