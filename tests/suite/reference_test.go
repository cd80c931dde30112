package suite

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestReferenceLayout(t *testing.T) {
	// The compiler joins its sources, less their headers, into a script.
	const compiler = `out=$1; shift; if grep -h 'not supported' "$@"; then exit 1; fi; (echo '#!/bin/sh'; grep -hv TEST "$@") > "$out"; chmod +x "$out"`
	folder := t.TempDir()
	for name, text := range map[string]string{
		"compiler":        `for word; do if [ "$last" = -output ]; then exe=$word; elif [ "$word" != -output ]; then all="$all $word"; fi; last=$word; done; set -- "$exe" $all; ` + compiler,
		"parts.ml":        "(* TEST modules = \"part.ml\"; arguments = \"b\"; exit_status = \"3\"; *)\necho $1 >&2; exit 3\n",
		"part.ml":         "echo a\n",
		"parts.reference": "a\nb\n",
		"noisy.ml":        "(* TEST *)\necho c\n",
		"objects.ml":      "(* TEST *)\nobjects are not supported\n",
		"typing.ml":       "(* TEST expect; *)\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	checker := Checker{Mode: ModeReference, Compiler: Command{"/bin/sh", "compiler"}, BuildTimeout: time.Minute, Limits: Limits{Time: time.Minute}}
	check := func(name string) error { return checker.Check(t.Context(), Program{folder, name, mlExtension}) }
	for name, want := range map[string]error{"parts": nil, "part": ErrNoTest, "typing": ErrNoTest, "objects": ErrOutOfScope} {
		if err := check(name); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
	if err := check("noisy"); err == nil || errors.Is(err, ErrOutOfScope) || errors.Is(err, ErrNoTest) {
		t.Errorf("noisy: got %v, want a failure", err)
	}
}
