package expect

import (
	"slices"
	"testing"

	"basalt/internal/source"
)

func TestVerdicts(t *testing.T) {
	const text = `module M = struct let x = 1;; end;; let y = M.x
[%%expect{|
val y : int = 1
|}]
let z = y + ""
[%%expect{|
Error: no
|}, Principal{| |}];;
z
[%%expect{||}]
y
[%%expect{|
Error: no
|}]
class c = object end;; let after = 1
[%%expect{||}]
type t = c
[%%expect{||}]
after
[%%expect{||}]`
	var got []Verdict
	session := NewSession()
	for _, group := range Groups(source.NewFile("a.ml", text)) {
		verdict, _ := session.Judge(group)
		got = append(got, verdict)
	}
	if want := []Verdict{Agreed, Agreed, WronglyRejected, WronglyAccepted, OutOfScope, OutOfScope, Agreed}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
