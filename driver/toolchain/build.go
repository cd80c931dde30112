package toolchain

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"basalt/internal/cache"
)

// Job says what to build.
type Job struct {
	Modules      []Module
	GeneratedC   []byte   // C that goes with the modules, if any
	Runtime      fs.FS    // C sources and their headers
	Extras       []string // C and assembly files, objects and libraries on disk
	OtherCC      []string // the command that compiles Extras, if that is not clang
	CFlags       []string // for the C files among Extras
	AsFlags      []string // for the assembly files
	LinkFlags    []string
	Static       bool
	NeedsGMP     bool
	Checks       Checks
	Cache        cache.Cache           // takes the runtime
	CacheModules bool                  // and the program's objects too
	WorkFolder   string                // takes every file that is made; the caller removes it
	Messages     io.Writer             // for the tools' warnings
	Trace        bool                  // write each command to Messages
	Progress     func(done, total int) // told as each module is compiled
}

// Module is LLVM IR, and how hard to work on it.
type Module struct {
	Text []byte
	// Optimize runs LLVM's optimizer, and Allocate its good code generator.
	Optimize, Allocate bool
	// HasLines says that it has debug information, of which only the lines matter.
	HasLines bool
}

// Build is one use of a Toolchain.
type Build struct {
	*Toolchain
	Job
	runtime     string // its object, once Compile has found it
	messageLock sync.Mutex
}

// Start gives a build of which nothing is done yet.
func (t *Toolchain) Start(job Job) *Build {
	if t.processor != nil && job.Modules != nil {
		job.GeneratedC = slices.Concat(job.GeneratedC, []byte(sameProcessorCheck))
	}
	return &Build{Toolchain: t, Job: job}
}

func (m Module) flags() []string {
	level := []string{"-O0"}
	if m.Optimize {
		// The usual layout can leave an extra jump in a loop whose checks have handlers.
		level = []string{"-O2", "-mllvm", "-enable-ext-tsp-block-placement"}
	} else if m.Allocate {
		level = []string{"-O2", "-Xclang", "-disable-llvm-passes"}
	}
	if m.Optimize || m.Allocate {
		// A few conditional branches are predicted better than one indirect jump.
		level = append(level, "-mllvm", "-min-jump-table-entries=10")
	}
	if m.HasLines {
		level = append(level, "-mllvm", "-livedebugvalues-input-bb-limit=0", "-mllvm", "-livedebugvalues-input-dbg-value-limit=0")
	}
	return append(level, "-fno-pic", "-fdata-sections", "-Wno-override-module", "-x", "ir", "-")
}

// Assembly gives the machine code of a module, as text.
func (b *Build) Assembly(ctx context.Context, module Module) ([]byte, error) {
	return b.run(ctx, module.Text, slices.Concat(b.processor, module.flags(), []string{"-S", "-o", "-"})...)
}

// Generate gives the program as files of assembly, from which a later build can go on.
func (b *Build) Generate(ctx context.Context) ([]string, error) {
	group, ctx := newGroup(ctx)
	files := b.startProgram(ctx, group, "-S", ".s")
	return files, group.Wait()
}

// Compile compiles the program and the extra files side by side. It gives the objects of the program,
// then one file for each extra.
func (b *Build) Compile(ctx context.Context) (objects []string, err error) {
	if b.runtime, err = b.runtimeObject(ctx); err != nil {
		return nil, err
	}
	group, ctx := newGroup(ctx)
	objects = b.startProgram(ctx, group, "-c", ".o")
	for i, extra := range b.Extras {
		object := extra
		if flags, ok := map[string][]string{".c": slices.Concat([]string{"-O2", "-fno-pic"}, b.CFlags), ".s": b.AsFlags}[filepath.Ext(extra)]; ok {
			object = b.temporary("extra%d.o", i)
			command := b.OtherCC
			if command == nil {
				command = b.clangCommand()
			}
			group.Go(func() error {
				_, err := b.runTool(ctx, nil, slices.Concat(command, flags, []string{extra, "-c", "-o", object}))
				return err
			})
		}
		objects = append(objects, object)
	}
	return objects, group.Wait()
}

// startProgram starts to compile the modules and the generated C as far as a flag of clang says.
func (b *Build) startProgram(ctx context.Context, group *errgroup.Group, stop, extension string) (files []string) {
	for i := range b.Modules {
		files = append(files, b.temporary("module%d%s", i, extension))
	}
	store := b.Cache
	if !b.CacheModules {
		store = cache.Cache{}
	}
	var done atomic.Int32
	start := func(input []byte, file string, flags ...string) {
		group.Go(func() error {
			defer func() { b.Progress(int(done.Add(1)), len(b.Modules)) }()
			key := cache.NewKey(fmt.Appendln(nil, b.identity, flags, stop), input)
			return store.Provide(key, file, func() error {
				_, err := b.run(ctx, input, slices.Concat(b.processor, flags, []string{stop, "-o", file})...)
				return err
			})
		})
	}
	for _, i := range b.largestFirst() {
		start(b.Modules[i].Text, files[i], b.Modules[i].flags()...)
	}
	if b.GeneratedC != nil {
		files = append(files, b.temporary("generated%s", extension))
		start(b.GeneratedC, files[len(b.Modules)], "-O2", "-fno-pic", "-w", "-x", "c", "-")
	}
	return files
}

// largestFirst orders the modules so that no long one starts when the other cores are about to go idle.
func (b *Build) largestFirst() []int {
	order := make([]int, len(b.Modules))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(len(b.Modules[j].Text), len(b.Modules[i].Text)) })
	return order
}

// Link follows Compile. It adds the runtime, and gives the path of the executable, which is in the work folder.
func (b *Build) Link(ctx context.Context, objects []string) (string, error) {
	executable := b.temporary("program")
	form := "-no-pie"
	if b.Static {
		form = "-static"
	}
	flags := []string{"--ld-path=" + b.linker, form, "-Wl,--gc-sections,--as-needed,-z,noexecstack", "-o", executable}
	flags = slices.Concat(flags, objects, []string{b.runtime}, b.Checks.linkFlags(), b.LinkFlags, []string{"-lm"})
	if b.NeedsGMP {
		flags = append(flags, "-lgmp")
	}
	_, err := b.run(ctx, nil, flags...)
	return executable, b.Checks.explain(b.explainMissing(err))
}

func (b *Build) temporary(format string, args ...any) string {
	return filepath.Join(b.WorkFolder, fmt.Sprintf(format, args...))
}

func newGroup(ctx context.Context) (*errgroup.Group, context.Context) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	return group, ctx
}

// run runs clang on the input, and gives its output.
func (b *Build) run(ctx context.Context, input []byte, args ...string) ([]byte, error) {
	return b.runTool(ctx, input, append(b.clangCommand(), args...))
}

func (b *Build) runTool(ctx context.Context, input []byte, words []string) ([]byte, error) {
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	var output, messages bytes.Buffer
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(input), &output, &messages
	command.Env = append(os.Environ(), "TMPDIR="+b.WorkFolder) // so a killed or crashed clang leaves nothing
	if b.Trace {
		b.report(command.String() + "\n")
	}
	if err := command.Run(); err != nil {
		return nil, fmt.Errorf("%s failed (%w):\n%s", filepath.Base(words[0]), err, bytes.TrimSpace(messages.Bytes()))
	}
	if ctx.Err() != nil { // it outran its own killing, and may have seen that of its children
		return nil, ctx.Err()
	}
	b.report(messages.String())
	return output.Bytes(), nil
}

func (b *Build) report(text string) {
	b.messageLock.Lock()
	defer b.messageLock.Unlock()
	_, _ = io.WriteString(b.Messages, text)
}
