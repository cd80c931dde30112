package spelling

import "testing"

func TestNearest(t *testing.T) {
	known := []string{"length", "toString", "SOME", "mapPartial", "map", "x", "concatWith", "-output"}
	for word, want := range map[string]string{
		"lenght": "length", "to_string": "toString", "Some": "SOME", "mpa": "map", "concat": "concatWith",
		"-ouput": "-output", "mapp": "map", "X": "x", "y": "", "map": "", "frobnicate": "", "": "",
	} {
		if got := Nearest(word, known); got != want {
			t.Errorf("%q gives %q, not %q", word, got, want)
		}
	}
}
