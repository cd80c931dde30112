package monomorph_test

import (
	"strings"
	"testing"

	"basalt/tests/xmltest"
)

func TestComparingScalarsCallsNothing(t *testing.T) {
	p := simple(t, `
		fun f (c : char, r : real, n : size) =
		  ((_prim "partialLt" : char * char -> bool;) (c, c),
		   (_prim "partialGe" : real * real -> bool;) (r, r), (_prim "compare" : size * size -> size;) (n, n))
		val _ = show f`)
	if strings.Contains(p.String(), "compare[") || strings.Contains(p.String(), "order[") {
		t.Errorf("a comparison is not inline:\n%s", p)
	}
}

func TestComparingLongListsTakesNoStack(t *testing.T) {
	outcome := xmltest.Run(simple(t, `
		fun build (0, l) = l | build (n, l) = build (n - 1, ref n :: l)
		fun compare (a : 'a, b) = (_prim "compare" : 'a * 'a -> size;) (a, b)
		val _ = show (compare (build (1000, [ref 2]), build (1000, [ref 1])))`))
	if outcome.Shown != "1" || outcome.Depth > 10 {
		t.Errorf("got %+v", outcome)
	}
}

func TestHashingTuplesAndListsOfLeavesTakesOnePass(t *testing.T) {
	p := simple(t, `
		fun hash (x : 'a) = (_prim "boundedHash" : size * size * size * 'a -> size;) (10, 100, 0, x)
		val _ = show (hash (1, ("a", 2.0), #"c"), hash [1, 2])`)
	if strings.Contains(p.String(), "hashLevel") {
		t.Errorf("a hash goes by levels:\n%s", p)
	}
}
