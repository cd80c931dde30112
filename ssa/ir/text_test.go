package ir

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sample = "type `int list` = nil | `::`(w32, `int list`)\n" + `type ref = (mut w32, r64)
type bytes = array(w8)
type limbs = array(w64)
type pairs = array(w32, intinf)
type watch = weak(ref)
type exn = Overflow | Fail(bytes)
static $Overflow: exn = Overflow
static $1: bytes = "a\n\xff"
static $Fail: exn = Fail($1)
static $2: limbs = 2 [0:w64, -1:w64]
static $3: pairs = 2 [1:w32, -7:intinf, 2:w32, $2:intinf]
global mut total: w32
foreign sin pure

fun List.sum(x: w32, r: ref): w32, r64 {
  x#2: w32 = get .0 r
  %1: bool = addOverflows x, x#2
  guard %1, $Overflow
  set .0 r, -3:w32
  globalSet total x
  y: r64 = cCall sin 1.5e-07:r64
  z: r32 = fAdd 0x7fc00000:r32, -0:r32
  n: intinf = vectorGet .1 $3, 0:w64
  w: watch = weakNew r
` + "  l: `int list` = new `::` x, null:`int list`\n  h: w32 = get `::`.0 l\n  switch l [`::` b1] else b2\n" + `b1:
  switch x [-1 b2, 5 b2] else b4
b2:
  tailcall List.sum(x, r)
b3(e: exn):
  raise e
b4:
  call List.sum(x, r) to b5 handle b3
b5(a: w32, b: r64):
  return a, b
}

fun main() toplevel {
  switch true [false b1, true b1]
b1:
  unreachable
}
`

func TestPrintInvertsParse(t *testing.T) {
	p, err := Parse(sample)
	if err == nil {
		err = Check(p)
	}
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(sample, p.String()); diff != "" {
		t.Error(diff)
	}
}

func TestBadProgramsAreRejected(t *testing.T) {
	for _, c := range []struct{ old, broken, message string }{
		{"raise e", "raise q", ":34:9: unknown variable q"},
		{"raise e", "", "empty"},
		{"raise e", "raise x", "has type w32, not exn"},
		{"tailcall List.sum(x, r)", "tailcall List.sum(a, r)", "does not dominate"},
		{"addOverflows x, x#2", "addOverflows x, h", "does not dominate"},
		{"addOverflows x, x#2", "addOverflows x, 1:w8", `at "%1: bool = addOverflows x, 1:w8": an operand has type w8, not w32`},
		{"set .0 r, -3:w32", "set .1 r, 1:r64", "not mutable"},
		{"vectorGet .1", "vectorGet", "the result has type intinf, not w32"},
		{"5 b2", "-1 b2", "a key is repeated"},
		{"5 b2", "5 b3", "parameter"},
		{"to b5 handle b3", "to b3", "parameter"},
		{"return a, b", "return a", "1 results are there, not 2"},
		{"unreachable", "tailcall List.sum(1:w32, null:ref)", "other results"},
		{"Fail($1)", "Fail($Overflow)", "a field has type exn"},
	} {
		p, err := Parse(strings.Replace(sample, c.old, c.broken, 1))
		if err == nil {
			err = Check(p)
		}
		if err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s: got %v, want %q", c.broken, err, c.message)
		}
	}
}
