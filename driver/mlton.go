package driver

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// This file holds the flags that exist only so that a build written for MLton works unchanged.

// mltonFlags gives MLton's other spellings of what basalt does.
func (o *options) mltonFlags() []flag {
	flags := []flag{
		{name: "-drop-pass", operand: "REGEX", set: pattern("-drop-pass", &o.switches)},
		{name: "-type-check", operand: "BOOL", set: boolean(&o.checkIR)},
		{name: "-enable-ann", operand: "NAME", set: func(name string) error {
			o.front.DisabledAnnotations = slices.DeleteFunc(o.front.DisabledAnnotations, func(n string) bool { return n == name })
			return nil
		}},
		{name: "-format", operand: "executable", set: only("executable", "basalt builds only executables")},
		{name: "-const", operand: "'NAME VALUE'", set: o.setConstant},
		{name: "-debug", operand: "BOOL", set: o.setDebug},
	}
	for _, tool := range []struct {
		name    string
		options *[]string
	}{{"as", &o.asFlags}, {"cc", &o.cFlags}, {"link", &o.linkFlags}} {
		flags = append(flags,
			flag{name: "-" + tool.name + "-opt-quote", operand: "OPTION", set: collect(tool.options)},
			flag{name: "-target-" + tool.name + "-opt", operand: "TARGET OPTIONS", set: o.forTarget(tool.options, strings.Fields)},
			flag{name: "-target-" + tool.name + "-opt-quote", operand: "TARGET OPTION", set: o.forTarget(tool.options, oneWord)})
	}
	return flags
}

// idleFlags gives the flags that tune MLton's own passes, back ends and reports, and so have no effect.
func idleFlags() (flags []flag) {
	const names = `align ar-script bounce-rssa-limit bounce-rssa-live-cutoff bounce-rssa-loop-size-cutoff
		bounce-rssa-usage-cutoff chunk-batch chunk-jump-table chunk-may-rto-self-opt chunk-must-rto-other-opt
		chunk-must-rto-self-opt chunk-must-rto-sing-opt chunk-tail-call chunkify closure-convert-globalize
		closure-convert-shrink codegen codegen-comments codegen-fuse-op-and-chk const-prop-absval-layout-depth
		contify-into-main debug-runtime diag-pass emit-main error-threshhold expert force-handles-signals
		gc-check globalize-arrays globalize-refs globalize-small-int-inf globalize-small-type gmp-link-opt ieee-fp
		indentation inline-into-main inline-leafa-loops inline-leafa-repeat inline-leafa-size inline-leafb-loops
		inline-leafb-repeat inline-leafb-size inline-nonrec-product inline-nonrec-small layout-width libname
		limit-check-expect llvm-aamd llvm-as llvm-as-opt llvm-as-opt-quote llvm-cc10 llvm-llc llvm-llc-opt
		llvm-llc-opt-quote llvm-opt llvm-opt-opt llvm-opt-opt-quote loop-unroll-limit loop-unswitch-limit mark-cards
		math-link-opt max-function-size native-al-redundant native-copy-prop native-cutoff native-live-stack
		native-live-transfer native-move-hoist native-optimize native-pic native-shuffle native-split opt-fuel
		opt-passes pi-style polyvariance polyvariance-hofo polyvariance-product polyvariance-rounds
		polyvariance-small prof-pass profile-block profile-branch profile-c profile-exclude profile-il
		profile-include profile-raise profile-stack profile-tail-call-opt profile-val seed-rand show-basis-compact
		show-basis-def show-basis-flat show-types signal-check signal-check-at-limit-check signal-check-expect
		split-types-bool ssa2-passes stack-check-expect stop-pass sxml-passes target-llvm-as-opt
		target-llvm-as-opt-quote target-llvm-llc-opt target-llvm-llc-opt-quote target-llvm-opt-opt
		target-llvm-opt-opt-quote trace warn-ann warn-deprecated xml-passes zone-cut-depth`
	for name := range strings.FieldsSeq(names) {
		f := flag{name: "-" + name, operand: "VALUE", set: func(string) error { return nil }}
		if strings.HasPrefix(name, "target-") {
			f.operand = "TARGET OPTIONS"
		}
		flags = append(flags, f)
	}
	return flags
}

// mltonKeep gives basalt's name for one of MLton's operands of -keep, which is empty if it has no such stage.
func mltonKeep(name string) string {
	if ours, ok := map[string]string{"core-ml": "coreml", "ssa2": "ssa", "ast": "", "dot": "", "machine": ""}[name]; ok {
		return ours
	}
	return name
}

func only(allowed, why string) func(string) error {
	return func(value string) error {
		if value != allowed {
			return fmt.Errorf("%s; expected %s", why, allowed)
		}
		return nil
	}
}

func nameAndValue(setting string) (name, value string, err error) {
	name, value, ok := strings.Cut(strings.TrimSpace(setting), " ")
	if !ok {
		err = errors.New("expected a name, a space and a value")
	}
	return name, strings.TrimSpace(value), err
}
