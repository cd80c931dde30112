package driver

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"basalt/internal/parallel"
)

// pass is a row of the pipeline.
type pass struct {
	name   string
	gives  stage
	need   need
	run    step
	reason string
}

// need says when a pass runs.
type need uint8

const (
	required      need = iota
	optional           // unless -disable-pass names it
	onRequest          // if -enable-pass names it
	chosen             // by -ssa-passes: as optional, but at any level
	pastBisection      // never: -bisect has left it out
)

// step does a pass's work. Its error is the user's or the machine's; a fault of the compiler is a panic.
type step func(*compilation) error

// runPasses takes the program as far as the options ask.
func (c *compilation) runPasses(passes []pass) error {
	c.warnOfIdlePatterns(passes)
	if c.bisect != noBisection {
		say(c.stderr, "basalt: %s\n", c.describeBisection(passes))
	}
	start := time.Now()
	stageStart := start
	for i := range passes {
		p := &passes[i]
		if p.gives > c.lastStage {
			break
		}
		endsStage := i+1 == len(passes) || passes[i+1].gives != p.gives
		err := guard(p, func() error {
			if err := c.runPass(i+1, p); err != nil || !endsStage {
				return err
			}
			if err := c.exploreStage(p.gives); err != nil || !c.keep[p.gives] {
				return err
			}
			return c.dump(c.output, p.gives)
		})
		if err != nil {
			return err
		}
		if endsStage && c.verbosity == 1 {
			c.showTime(p.gives.String(), stageStart, "")
			stageStart = time.Now()
		}
	}
	if c.verbosity > 0 {
		c.showTime("total", start, "")
	}
	return c.writePage()
}

func (c *compilation) runPass(number int, p *pass) error {
	if !c.enabled(p) {
		return nil
	}
	c.progress.show(p.name)
	keep := c.keeps(p.name)
	dumpName := fmt.Sprintf("%s.%02d-%s", c.output, number, p.name)
	if keep && number > 1 {
		if err := c.dump(dumpName+".pre", c.stage); err != nil {
			return err
		}
	}
	start := time.Now()
	if err := p.run(c); err != nil {
		return err
	}
	c.stage = p.gives
	c.explorePass(p, time.Since(start))
	view := c.view(p.gives)
	if c.verbosity >= 2 {
		c.showTime(p.name, start, view.size())
	}
	if keep { // before the check, so that a faulty result can be read
		if err := c.dump(dumpName+".post", p.gives); err != nil {
			return err
		}
	}
	if c.checkIR && view.check != nil {
		if err := view.check(); err != nil {
			return &internalError{pass: p, message: fmt.Sprintf("its result is not valid %s: %v", p.gives, err)}
		}
	}
	return nil
}

// dump writes the program, which is at stage s, to a file with the stage's name for its extension.
func (c *compilation) dump(base string, s stage) error {
	write := c.view(s).print
	if write == nil {
		return nil
	}
	file := base + "." + s.String()
	if c.keepFuncs != nil {
		write = c.narrowed(file, s, write)
	}
	return c.write(file, 0o666, write)
}

func (c *compilation) showTime(name string, start time.Time, size string) {
	line := fmt.Sprintf("%-22s%9.1f ms   %s", name, time.Since(start).Seconds()*1000, size)
	say(c.stderr, "%s\n", strings.TrimSpace(line))
}

// warnOfIdlePatterns only warns, since build scripts written for MLton name its passes.
func (c *compilation) warnOfIdlePatterns(passes []pass) {
	warn := func(patterns []passPattern, what string, eligible func(pass) bool) {
		for _, pattern := range patterns {
			if !slices.ContainsFunc(passes, func(p pass) bool { return eligible(p) && pattern.names.MatchString(p.name) }) {
				c.warnf("%s %s matches no %s; see basalt -list-passes", pattern.flag, pattern.text, what)
			}
		}
	}
	warn(c.keepPasses, "pass", func(pass) bool { return true })
	warn(c.switches, "optional pass", func(p pass) bool { return p.need != required })
}

func passList(o *options) string {
	var text strings.Builder
	passes := o.schedule()
	counted := o.optimizations(passes)
	for i, p := range passes {
		state := "required"
		if !o.enabled(&p) {
			state = "disabled"
		} else if p.need != required {
			state = "optional"
		}
		number := "" // for -bisect
		if n, ok := slices.BinarySearch(counted, i); ok {
			number = fmt.Sprint(n + 1)
		}
		say(&text, "%2d  %-20s%-7s%s %2s  %s\n", i+1, p.name, p.gives, state, number, p.reason)
	}
	return text.String()
}

// internalError is a fault of the compiler.
type internalError struct {
	pass     *pass
	function string // of the program being compiled, if known
	message  string
	stack    []byte
}

// guard runs work on behalf of a pass, and turns its panic into an error. Nothing else recovers from one.
func guard(p *pass, work func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *parallel.Panic:
			err = &internalError{p, cause.Item, cause.Message, cause.Stack}
		default:
			err = &internalError{p, "", fmt.Sprint(cause), debug.Stack()}
		}
	}()
	return work()
}

func (e *internalError) Error() string {
	place := "pass " + e.pass.name
	if e.function != "" {
		place += ", in " + e.function
	}
	return place + ": " + e.message
}

func (e *internalError) report() string {
	var text strings.Builder
	say(&text, "basalt: internal error in %v\nThis is a fault in basalt, not in your program.", e)
	if e.pass.need == required {
		text.WriteString(" The pass cannot be turned off, but -O0 may avoid the fault, and -bisect N finds an earlier pass that leads to it.")
	} else {
		say(&text, " To build without the pass, add: -disable-pass %s", e.pass.name)
	}
	text.WriteString("\n")
	if e.stack != nil {
		say(&text, "\n%s", e.stack)
	}
	return text.String()
}
