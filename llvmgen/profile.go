package llvmgen

import (
	"math"
	"slices"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"

	ssa "basalt/ssa/ir"
)

// branchWeights tells LLVM how often the Switch being translated went to each of these blocks, if a profile
// knows. A block that is named several times shares out its count; 0 is an edge that cannot be taken.
func (t *translator) branchWeights(targets ...ssa.BlockID) ir.Metadata {
	runs := t.runsByTarget()
	if runs == nil {
		return nil
	}
	edges := map[ssa.BlockID]float64{}
	for _, target := range targets {
		edges[target]++
	}
	weights := make([]float64, len(targets))
	for i, target := range targets {
		weights[i] = runs[target] / edges[target]
	}
	return t.weights(weights...)
}

// runsByTarget gives nil unless the Switch being translated ran, and has a count for every way.
func (t *translator) runsByTarget() map[ssa.BlockID]float64 {
	isKnown, total := true, 0.0
	t.test.EachCount(func(c *ssa.Count) { isKnown, total = isKnown && *c != 0, total+c.Runs() })
	if !isKnown || total == 0 {
		return nil
	}
	runs := map[ssa.BlockID]float64{}
	for _, c := range t.test.Cases {
		runs[c.Target] += c.Count.Runs()
	}
	if t.test.Target != 0 {
		runs[t.test.Target] += t.test.Count.Runs()
	}
	return runs
}

// splitWeights weighs a first test that parts some cases of the Switch from the others. It gives the
// default, which either side may reach, half to each.
func (t *translator) splitWeights(first, second []ssa.Case) ir.Metadata {
	runs := t.runsByTarget()
	if runs == nil {
		return nil
	}
	sum := func(cases []ssa.Case) float64 {
		total := runs[t.test.Target] / 2
		for _, c := range cases {
			total += c.Count.Runs()
		}
		return total
	}
	return t.weights(sum(first), sum(second))
}

// weights scales counts to fit 32 bits. None is 0, since another input may take any edge.
func (m *module) weights(runs ...float64) ir.Metadata {
	scale := max(1, slices.Max(runs)/(math.MaxInt32/2))
	fields := []metadata.Field{&metadata.String{Value: "branch_weights"}}
	for _, n := range runs {
		fields = append(fields, constant.NewInt(types.I32, 1+int64(n/scale)))
	}
	return ir.Metadata{{Name: "prof", Node: m.node(fields...)}}
}

// effortFor gives the effort that a function deserves, by its counts if they are telling and else by its looks.
func (p *program) effortFor(id ssa.FuncID) Effort {
	switch f := p.Funcs[id]; {
	case p.entryCounts[id] == ssa.Never:
		return Quick
	case p.Hot != 0 && f.Size() <= p.Limits.LargestFull && p.IsHot(max(p.entryCounts[id], f.Busiest())):
		return Full
	default:
		return p.deservedEffort(f)
	}
}
