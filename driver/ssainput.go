package driver

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"basalt/internal/cexport"
	"basalt/internal/source"
	"basalt/ssa/inline"
	ssair "basalt/ssa/ir"
	"basalt/ssa/uncaught"
)

// readsSSA reports whether the program is given as SSA text.
func (o *options) readsSSA() bool {
	return slices.ContainsFunc(o.front.Files, func(name string) bool { return source.Extension(name) == ".ssa" })
}

// checkSSAInput refuses what makes no sense for SSA text, and a dump that would replace it.
func (o *options) checkSSAInput() error {
	if !o.readsSSA() {
		return nil
	}
	switch input := o.front.Files[0]; {
	case len(o.front.Files) > 1:
		return errors.New("a .ssa file is a whole program, so it goes with no other source")
	case o.lastStage < firstOrder:
		return fmt.Errorf("-stop %s comes before ssa, where %s starts", o.lastStage, input)
	case o.watch || o.showBasis != "" || o.showDefUse != "":
		return errors.New("-watch, -show-basis and -show-def-use need ML source")
	case o.keep[firstOrder] && sameFileAmong(o.front.Files, o.output+".ssa") != "":
		return fmt.Errorf("-keep ssa would overwrite the input %s; choose another name with -output", input)
	}
	return nil
}

// readSSA stands for every pass up to closure conversion.
func (c *compilation) readSSA() error {
	file, err := source.Read(c.front.Files[0])
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", c.front.Files[0], err)
	}
	p, faults := ssair.Read(file)
	if err := c.report(faults); err != nil {
		return err
	}
	p.Limits, p.TracesRaises, c.exports = c.limits, c.front.Backtraces, p.Exports
	uncaught.Catch(p)
	c.enterSSA(p)
	if c.needsSurvey() {
		c.takeSurvey(p)
	}
	if c.exportHeader == "" {
		return nil
	}
	header := cexport.Header(c.exports, filepath.Base(c.exportHeader))
	return c.writeText(c.exportHeader, header)
}

// enterSSA starts the optimizer on a program.
func (c *compilation) enterSSA(p *ssair.Program) {
	c.ssa, p.Exports = p, c.exports
	if c.inline == inlineBySize {
		c.inline = inline.DefaultThreshold(p)
	}
}
