// Package driver is the basalt command: its flags, the pipeline of passes, and the files that a build
// writes. It alone imports the stages. Start reading at pipeline.go.
package driver

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"

	"basalt/elaborate"
	"basalt/internal/cache"
)

// Exit statuses.
const (
	success       = 0
	userError     = 1
	compilerError = 2
)

// errReported ends a build whose diagnostics are already printed.
var errReported = errors.New("the program has errors")

// Main runs the command, and gives its exit status. It owns the process: it tunes Go's collector,
// catches interrupts, and for "basalt run" becomes the compiled program.
func Main(args []string, stdout, stderr io.Writer) int {
	defer runtime.KeepAlive(tuneCollector())
	c := &compilation{stderr: stderr}
	return c.conclude(c.execute(args, stdout))
}

func (c *compilation) execute(args []string, stdout io.Writer) error {
	if len(args) > 0 && args[0] == "prof" {
		defer c.catchInterrupts()()
		return c.showProfile(args[1:], stdout)
	}
	o, err := parseOptions(args)
	c.options = o
	if c.chooseStyle(); err != nil {
		return err
	}
	for _, warning := range o.warnings {
		c.warnf("%s", warning)
	}
	if o.jobs > 0 {
		runtime.GOMAXPROCS(o.jobs)
	}
	var text string
	switch o.action {
	case showHelp:
		text = helpText()
	case showVersion:
		text = versionText()
	case listPasses:
		text = passList(o)
	case showPathMap:
		text, err = c.pathMap()
	case showAnnotations:
		text = lines(elaborate.Annotations())
	case listFiles:
		files, diagnostics := elaborate.Files(o.front)
		text, err = lines(files), c.report(diagnostics)
	case cleanCache:
		return cache.ForUser().Empty()
	case examineTools:
		return runDoctor(o.clang, stdout)
	case checkTypes:
		if err := c.checkOutputs(); err != nil {
			return err
		}
		defer c.catchInterrupts()()
		if o.watch {
			c.watchSources()
		}
		return c.check()
	default:
		return c.build()
	}
	if err != nil {
		return err
	}
	return printResult(stdout, text)
}

func printResult(stdout io.Writer, text string) error {
	if _, err := io.WriteString(stdout, text); err != nil {
		return fmt.Errorf("cannot write to standard output: %w", reason(err))
	}
	return nil
}

func (c *compilation) check() error {
	for i, p := range c.schedule() {
		// The front end gives a program only if monomorphisation must find whether a C stub can be reached.
		if err := guard(&p, func() error { return p.run(c) }); err != nil || i == 0 && c.core == nil || p.name == "monomorphise" {
			return err
		}
	}
	return nil
}

// say writes a message. If that fails, there is nowhere left to say so.
func say(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

// tuneCollector trades memory for time, unless the user has set GOGC. The ballast that it gives counts as
// live but is never touched, so it takes no memory, and most builds end before their first collection.
// A large build, which soon outweighs it, then needs little more than one and a half times what is live.
func tuneCollector() (ballast []byte) {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	debug.SetGCPercent(60)
	return make([]byte, 256<<20)
}
