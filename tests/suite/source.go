package suite

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// A Source is a program that exists only as text.
type Source struct{ Text, Extension string }

// Output builds the source, runs it with args, and returns what it printed and the processor
// time of both steps. A failing status is an error. The limits bound the run.
func (s Source) Output(ctx context.Context, compiler Command, args []string, limits Limits) (string, time.Duration, error) {
	const buildTimeout = 10 * time.Minute
	w, err := newWorkspace(Program{Name: "program", Extension: s.Extension})
	if err != nil {
		return "", 0, err
	}
	defer w.remove()
	w.program.Folder = filepath.Join(w.root, "source")
	if err := os.Mkdir(w.program.Folder, 0o755); err != nil {
		return "", 0, err
	}
	if err := os.WriteFile(w.program.Path(), []byte(s.Text), 0o644); err != nil {
		return "", 0, err
	}
	executable, cost, err := w.build(ctx, build{command: compiler, extension: s.Extension, timeout: buildTimeout})
	if err != nil {
		return "", 0, err
	}
	p, err := w.prepareRun(executable, args, limits)
	if err != nil {
		return "", 0, err
	}
	result, err := p.run(ctx)
	if err == nil && result.status != 0 {
		err = fmt.Errorf("ended with status %d%s", result.status, excerpt(result.stderr))
	}
	return result.stdout, cost.CPU + result.cpu, err
}
