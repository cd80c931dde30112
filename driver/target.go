package driver

import (
	"fmt"
	"slices"
	"strings"

	"basalt/driver/toolchain"
	"basalt/elaborate"
	"basalt/internal/target"
)

// targetOptions says what machine the program is for.
type targetOptions struct {
	machine target.Machine
	sysroot string
	static  bool
	// conditional holds the flags that apply to only some targets. They wait for the last -target.
	conditional []conditionalFlag
}

type conditionalFlag struct {
	target, value string
	list          *[]string
	position      int // in the list
	split         func(string) []string
}

func (o *options) setTarget(name string) (err error) {
	o.machine, err = target.Parse(name)
	return err
}

// forTarget adds the second of a flag's two operands to a list, if the first turns out to name the target.
func (o *options) forTarget(list *[]string, split func(string) []string) func(string) error {
	return func(operands string) error {
		name, value, _ := strings.Cut(operands, operandSeparator)
		o.conditional = append(o.conditional, conditionalFlag{strings.ToLower(name), value, list, len(*list), split})
		return nil
	}
}

func oneWord(text string) []string { return []string{text} }

// settleTarget follows the last flag.
func (o *options) settleTarget() error {
	m := o.machine
	for _, f := range slices.Backward(o.conditional) {
		if slices.Contains([]string{m.Arch(), m.OS(), m.String(), m.Triple()}, f.target) {
			*f.list = slices.Insert(*f.list, f.position, f.split(f.value)...)
		}
	}
	o.static = o.static || slices.Contains(o.linkFlags, "-static") // as a build for MLton asks
	if m == target.Host() {
		return nil
	}
	o.front.Paths = slices.Insert(o.front.Paths, 0,
		elaborate.PathSetting{Name: "TARGET", Value: m.Triple()}, elaborate.PathSetting{Name: "TARGET_ARCH", Value: m.Arch()})
	if o.action == compileAndRun {
		return fmt.Errorf("this machine cannot run a program for %s; build it, and run it with qemu-%s", m.Triple(), m.Processor())
	}
	return nil
}

// findTools gives the tools that build for the target.
func (o *options) findTools() (*toolchain.Toolchain, error) {
	tools, err := toolchain.Find(o.clang)
	if err == nil {
		err = tools.ForMachine(o.machine, o.sysroot)
	}
	if err == nil && o.processor != "" {
		err = tools.Target(o.processor)
	}
	return tools, err
}
