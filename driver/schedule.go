package driver

import (
	"fmt"
	"slices"
	"strings"

	"basalt/internal/spelling"
	"basalt/ssa/hoist"
)

// This file turns the pipeline into the passes of one build, by -ssa-passes, -bisect and the kind of input.

// noBisection is options.bisect when no flag sets it.
const noBisection = -1

// defaultOrder stands, in -ssa-passes, for the optional SSA passes as the pipeline has them.
const defaultOrder = "default"

// schedule gives the passes of this build, in order.
func (o *options) schedule() []pass {
	passes := pipeline(o)
	if o.ssaPasses != nil {
		passes = reorder(passes, o.ssaPasses)
	}
	if o.readsSSA() {
		first := slices.IndexFunc(passes, func(p pass) bool { return p.gives == firstOrder })
		passes = passes[first:]
		passes[0] = pass{"read-ssa", firstOrder, required, (*compilation).readSSA, "parse and check the file"}
	}
	if o.bisect != noBisection {
		counted := o.optimizations(passes)
		for _, i := range counted[min(o.bisect, len(counted)):] {
			passes[i].need = pastBisection
		}
	}
	return passes
}

// optimizations gives the indexes of the passes that -bisect counts.
func (o *options) optimizations(passes []pass) (indexes []int) {
	for i := range passes {
		if p := &passes[i]; p.need == pastBisection || (p.need == optional || p.need == chosen) && o.enabled(p) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// describeBisection says where -bisect cuts the passes.
func (o *options) describeBisection(passes []pass) string {
	counted := o.optimizations(passes)
	ran := min(o.bisect, len(counted))
	name := func(n int) string { return fmt.Sprintf("%s (row %d)", passes[counted[n]].name, counted[n]+1) }
	text := fmt.Sprintf("-bisect runs %d of %d optional passes", ran, len(counted))
	if ran > 0 {
		text += "; the last is " + name(ran-1)
	}
	if ran < len(counted) {
		text += "; the first left out is " + name(ran)
	}
	return text
}

func isMovable(p pass) bool { return p.gives == firstOrder && p.need == optional }

func movablePasses(passes []pass) []pass {
	return slices.DeleteFunc(slices.Clone(passes), func(p pass) bool { return !isMovable(p) })
}

// reorder puts the named passes in place of the optional SSA passes. The required ones stay before or after them.
func reorder(passes []pass, names []string) []pass {
	start := slices.IndexFunc(passes, isMovable)
	end := slices.IndexFunc(passes, func(p pass) bool { return p.gives > firstOrder })
	middle, last := choosePasses(movablePasses(passes), names), []pass(nil)
	if n := len(middle) - 1; n >= 0 && middle[n].name == "split-functions" { // it alone may follow the required ones
		middle, last = middle[:n], middle[n:]
	}
	// The marks of hoist-checks hold only where it left the code, and the program is right without them.
	for i := 1; i < len(middle); i++ {
		if run := middle[i].run; slices.ContainsFunc(middle[:i], func(p pass) bool { return p.name == "hoist-checks" }) {
			middle[i].run = func(c *compilation) error { hoist.Unmark(c.ssa); return run(c) }
		}
	}
	closing := slices.DeleteFunc(slices.Clone(passes[start:end]), isMovable)
	return slices.Concat(passes[:start], middle, closing, last, passes[end:])
}

func choosePasses(movable []pass, names []string) (passes []pass) {
	allowsFlattening := func(name string) bool { return strings.HasPrefix(name, "flatten-") }
	choose := func(p pass) { passes = append(passes, pass{p.name, p.gives, chosen, p.run, "named by -ssa-passes"}) }
	for i, name := range names {
		if name == defaultOrder {
			passes = append(passes, movable...)
			continue
		}
		if name == "flatten" && !slices.ContainsFunc(names[:i], allowsFlattening) { // it would do nothing
			for _, p := range movable {
				if allowsFlattening(p.name) {
					choose(p)
				}
			}
		}
		choose(movable[slices.IndexFunc(movable, func(p pass) bool { return p.name == name })])
	}
	return passes
}

func (o *options) setSSAPasses(list string) error {
	if o.ssaPasses = []string{}; list == "" || list == "minimal" {
		return nil
	}
	if namesMLtonPasses(list) {
		o.ssaPasses, o.warnings = nil, append(o.warnings, "-ssa-passes "+list+" names MLton's passes, so it has no effect; see basalt -list-passes")
		return nil
	}
	all, known := pipeline(o), []string{defaultOrder}
	for _, p := range movablePasses(all) {
		known = append(known, p.name)
	}
	for name := range strings.SplitSeq(list, ",") {
		name = strings.TrimSpace(name)
		switch i := slices.IndexFunc(all, func(p pass) bool { return p.name == name }); {
		case slices.Contains(known, name):
			o.ssaPasses = append(o.ssaPasses, name)
		case i < 0:
			return fmt.Errorf("there is no pass %q%s", name, spelling.Suggestion(name, known))
		case all[i].need == required:
			return fmt.Errorf("%s is required, so it always runs, in its own place; leave it out", name)
		default:
			return fmt.Errorf("%s is not an optional pass on ssa, so it cannot move; -disable-pass skips it", name)
		}
	}
	return nil
}

// namesMLtonPasses recognises MLton's lists, which have colons, parameters or names in camel case.
func namesMLtonPasses(list string) bool {
	return !strings.Contains(list, ",") && list != strings.ToLower(list) || strings.ContainsAny(list, ":(") || list == "useless" || list == "redundant"
}
