package driver

import (
	"fmt"
	"os"

	"basalt/llvmgen"
	"basalt/llvmgen/debuginfo"
)

// debugOptions says what a build keeps for looking into the running program.
type debugOptions struct {
	// debugInfo adds DWARF, and what runtime/c/backtrace.h needs. It leaves the code as it is.
	debugInfo bool
	// debug is what -g or -debug asked for, and keepHistory what -const did.
	debug, debugGiven, keepHistory bool
}

func (o *options) setDebug(value string) error {
	o.debugGiven = true
	return boolean(&o.debug)(value)
}

// setConstant heeds one of MLton's constants, and accepts the others.
func (o *options) setConstant(setting string) error {
	name, value, err := nameAndValue(setting)
	if err == nil && name == "Exn.keepHistory" {
		return boolean(&o.keepHistory)(value)
	}
	return err
}

// settleDebugging runs once all the flags are read, so that their order does not matter.
func (o *options) settleDebugging() {
	o.front.Backtraces = o.debug || o.keepHistory || !o.debugGiven && o.level.effort == llvmgen.Quick
	o.debugInfo = o.debugInfo || o.front.Backtraces
}

// addDebugInfo completes a linked executable.
func (c *compilation) addDebugInfo(executable string) error {
	if c.described.Functions == nil {
		return nil
	}
	c.described.Folder, _ = os.Getwd() // without it, a debugger looks in its own
	if err := debuginfo.Add(executable, c.described); err != nil {
		return fmt.Errorf("cannot add debug information: %w", err)
	}
	return nil
}
