package invariant_test

import (
	"testing"

	"basalt/ssa/invariant"
	"basalt/ssa/shrink"
	"basalt/ssa/ssatest"
)

func TestGolden(t *testing.T) { ssatest.Golden(t, "invariant.txtar", invariant.Run) }

func TestRandom(t *testing.T) { ssatest.Random(t, 200, shrink.Program, invariant.Run) }
