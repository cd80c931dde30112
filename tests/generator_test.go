package tests

import (
	"testing"
	"time"

	"basalt/tests/generator"
	"basalt/tests/generator/sml"
	"basalt/tests/suite"
)

func TestGeneratedPrograms(t *testing.T) {
	basalt := buildBasalt(t)
	try := func(t *testing.T, peer suite.Command, seed uint64, count int) {
		hunt := generator.Hunt{
			Language: generator.Language{Extension: ".sml", Print: sml.Print},
			Compiler: suite.Command{basalt}, Peer: peer, Portable: peer != nil,
			Limits:     suite.Limits{Time: time.Minute, Memory: 1024 * suite.Megabyte},
			ShrinkTime: time.Minute,
		}
		finding, err := hunt.Batch(t.Context(), seed, count)
		if err != nil {
			t.Fatal(err)
		}
		if finding != nil {
			t.Errorf("%v\n%s", finding, finding.Source)
		}
	}
	t.Run("levels", func(t *testing.T) { try(t, nil, 1, 50) })
	t.Run("polyml", func(t *testing.T) {
		// Poly/ML runs a program's declarations as it reads them, so its executable is a script.
		if _, err := suite.ParseCommand("poly"); err != nil {
			t.Skip(err)
		}
		const script = `cp "$1" "$0.sml" && printf '#!/bin/sh\nexec poly -q --error-exit <"%s"\n' "$0.sml" >"$0" && chmod +x "$0"`
		try(t, suite.Command{"/bin/sh", "-c", script, "{exe}", "{src}"}, 1001, 40)
	})
}
