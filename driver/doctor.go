package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"basalt/driver/toolchain"
	"basalt/internal/cache"
	"basalt/internal/target"
)

// The trial's exponent is known only at run time, so the program needs GMP.
const (
	trialSource = `val () = print (IntInf.toString (IntInf.pow (2, 100 + length (CommandLine.arguments ()))))`
	trialOutput = "1267650600228229401496703205376"
)

// doctor is "basalt doctor": it tries all that a build uses, and says how to get what is missing.
type doctor struct {
	out      io.Writer
	clang    string
	scratch  string // empty if there is no temporary folder
	failed   bool
	packages []string
}

func runDoctor(clang string, out io.Writer) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	d := &doctor{out: out, clang: clang}
	temporary := toolchain.Finding{Name: "temporary folder", Found: os.TempDir()}
	var err error
	if d.scratch, err = os.MkdirTemp("", "basalt-"); err != nil {
		temporary.Problem = fmt.Errorf("%w; set TMPDIR to a folder that you can write", err)
	}
	defer func() { _ = os.RemoveAll(d.scratch) }()

	say(out, "%s\n", versionText())
	for _, finding := range toolchain.Examine(ctx, clang, d.scratch) {
		d.require(finding)
	}
	d.require(temporary)
	d.mention(examineCache())
	d.require(d.trial(ctx))
	if ctx.Err() == nil {
		d.examineCrossTools(ctx)
	}
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	if !d.failed {
		say(out, "\nbasalt can build programs.\n")
		return nil
	}
	say(out, "\nbasalt cannot build programs.\n")
	if len(d.packages) > 0 {
		say(out, "On Debian or Ubuntu, run: %s\n", installCommand(d.packages...))
	}
	return errReported
}

func installCommand(packages ...string) string {
	return "sudo apt-get install " + strings.Join(packages, " ")
}

// require reports on something that no build can do without.
func (d *doctor) require(finding toolchain.Finding) {
	d.print(finding, "MISSING")
	d.failed = d.failed || finding.Problem != nil
	// What could not be tried for want of a tool is advised with that tool, so that one command is enough.
	untried := errors.Is(finding.Problem, toolchain.ErrNotTried)
	if finding.Problem != nil && finding.Packages != "" && (!untried || len(d.packages) > 0) {
		d.packages = append(d.packages, finding.Packages)
	}
}

// mention reports on something optional.
func (d *doctor) mention(finding toolchain.Finding) {
	if finding.Problem != nil && finding.Packages != "" {
		finding.Problem = fmt.Errorf("%w; run: %s", finding.Problem, installCommand(finding.Packages))
	}
	d.print(finding, "optional")
}

func (d *doctor) print(finding toolchain.Finding, ifAbsent string) {
	state, text := "ok", finding.Found
	if errors.Is(finding.Problem, toolchain.ErrNotTried) {
		state, text = "-", finding.Problem.Error()
	} else if finding.Problem != nil {
		state, text = ifAbsent, finding.Problem.Error()
	}
	say(d.out, "%-9s %-17s %s\n", state, finding.Name, strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n    "))
}

func examineCache() toolchain.Finding {
	folder := cache.ForUser().Folder
	err := errors.New("neither HOME nor XDG_CACHE_HOME names a folder")
	if folder != "" {
		err = tryWriting(folder)
	}
	if err != nil {
		err = fmt.Errorf("%w; every build will compile the runtime again", err)
	}
	return toolchain.Finding{Name: "cache", Found: folder, Problem: err}
}

func tryWriting(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	file, err := os.CreateTemp(folder, "doctor-")
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

func (d *doctor) trial(ctx context.Context) toolchain.Finding {
	finding := toolchain.Finding{Name: "trial build", Found: "a program compiled, ran and gave the right answer"}
	var executable string
	if executable, finding.Problem = d.buildTrial(ctx); finding.Problem != nil {
		return finding
	}
	if output, err := exec.CommandContext(ctx, executable).CombinedOutput(); err != nil || string(output) != trialOutput {
		finding.Problem = fmt.Errorf("the program printed %q: %w", output, cmp.Or(err, errors.New("that is wrong")))
	}
	return finding
}

// buildTrial compiles the trial program by running this very executable, and gives the executable.
func (d *doctor) buildTrial(ctx context.Context, flags ...string) (string, error) {
	if d.failed {
		return "", toolchain.ErrNotTried
	}
	executable := filepath.Join(d.scratch, "trial")
	if err := os.WriteFile(executable+".sml", []byte(trialSource), 0o666); err != nil {
		return "", err
	}
	if d.clang != "" {
		flags = append(flags, "-cc", d.clang)
	}
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	build := exec.CommandContext(ctx, self, append(flags, "-no-cache", executable+".sml")...)
	build.Cancel = func() error { return build.Process.Signal(syscall.SIGTERM) } // so that it tidies up
	if messages, err := build.CombinedOutput(); err != nil {
		return "", errors.New(cmp.Or(strings.TrimPrefix(string(messages), "basalt: error: "), err.Error()))
	}
	return executable, nil
}

// examineCrossTools tries -target for the other processor. A failing build says itself what to install.
func (d *doctor) examineCrossTools(ctx context.Context) {
	other := target.ARM64Linux
	if target.Host() == other {
		other = target.AMD64Linux
	}
	_, err := d.buildTrial(ctx, "-O0", "-target", other.Triple())
	d.mention(toolchain.Finding{Name: "cross build", Found: "a program linked with -target " + other.Triple(), Problem: err})

	emulator := toolchain.Finding{Name: "qemu-" + other.Processor(), Packages: "qemu-user"}
	if emulator.Found, err = exec.LookPath(emulator.Name); err != nil {
		emulator.Problem = errors.New("not found, and needed only to run cross builds here")
	}
	d.mention(emulator)
}
