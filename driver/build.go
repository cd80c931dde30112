package driver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"basalt/driver/toolchain"
	"basalt/elaborate"
	"basalt/internal/atomicfile"
	"basalt/internal/cache"
	"basalt/llvmgen/debuginfo"
	"basalt/runtime"
)

// backEnd is the state of a compilation from LLVM IR on.
type backEnd struct {
	tools       *toolchain.Toolchain
	job         toolchain.Job
	interrupted context.Context
	cleanUp     func()
	started     *toolchain.Build
	assembly    []byte
	objects     []string
	described   debuginfo.Program
	linked      *os.File // for "basalt run"; it has no name once the work folder is gone
}

// build compiles the program and, if asked, runs it.
func (c *compilation) build() (err error) {
	if c.lastStage == executable && c.action != compileAndRun {
		if err := c.checkOutput(); err != nil {
			return err
		}
	}
	if c.lastStage >= assembly { // before the long work, not after it
		if c.tools, err = toolchain.Find(c.clang); err == nil && c.processor != "" {
			err = c.tools.Target(c.processor)
		}
		if err != nil {
			return err
		}
	}
	passes := c.schedule()
	if len(c.front.Files) == 0 { // the files of an earlier -stop g or -stop o, or only C
		passes, c.job.NeedsGMP = slices.DeleteFunc(passes, func(p pass) bool { return p.gives < assembly }), true
	}
	if c.progress = startProgress(c.stderr); c.progress != nil {
		c.stderr = c.progress
	}
	err = c.runPasses(passes)
	c.progress.stop()
	if c.cleanUp != nil {
		if err != nil && c.interrupted.Err() != nil {
			err = errors.New("interrupted")
		}
		c.cleanUp()
	}
	if err != nil || c.action != compileAndRun {
		return err
	}
	// The program takes over the process, so its signals, status and terminal are its own.
	path := fmt.Sprintf("/proc/self/fd/%d", c.linked.Fd())
	err = syscall.Exec(path, append([]string{c.output}, c.programArgs...), os.Environ())
	return errors.Join(fmt.Errorf("cannot run the program: %w", err), c.linked.Close())
}

// checkOutput refuses an output that cannot be written, or that would destroy an input.
func (c *compilation) checkOutput() error {
	output, err := os.Stat(c.output)
	switch {
	case err != nil:
		if folder, err := os.Stat(filepath.Dir(c.output)); err != nil || !folder.IsDir() {
			if _, err := os.Stat(slices.Concat(c.front.Files, c.extras)[0]); err == nil { // else that is the fault to report
				return fmt.Errorf("cannot write %s: there is no folder %s", c.output, filepath.Dir(c.output))
			}
		}
		return nil
	case output.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder; name the executable with -output", c.output)
	case !output.Mode().IsRegular():
		return nil
	}
	inputs := slices.Concat(c.front.Files, c.extras, []string{c.profileUse, c.packing})
	for _, setting := range c.front.Paths {
		inputs = append(inputs, setting.Map)
	}
	if !isELF(c.output) { // spares an ordinary rebuild a second reading of the ML Basis files
		files, _ := elaborate.Files(c.front)
		inputs = append(inputs, files...)
	}
	for _, name := range inputs {
		if input, err := os.Stat(name); err == nil && os.SameFile(input, output) {
			return fmt.Errorf("the output would overwrite the input %s", name)
		}
	}
	return nil
}

func isELF(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	var magic [4]byte
	_, err = io.ReadFull(file, magic[:])
	return errors.Join(err, file.Close()) == nil && string(magic[:]) == "\x7fELF"
}

// startTools gives a build in the work folder, which it makes on first use. From then on an
// interrupt stops the tools and not the process, so that the folder is removed.
func (c *compilation) startTools() (*toolchain.Build, error) {
	if c.cleanUp == nil {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		folder, err := os.MkdirTemp("", "basalt-")
		if err != nil {
			stop()
			return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
		}
		c.interrupted, c.cleanUp = ctx, func() {
			_ = os.RemoveAll(folder)
			stop()
		}
		c.job.WorkFolder, c.job.Messages, c.job.Trace = folder, c.stderr, c.verbosity >= 3
		c.job.Runtime, c.job.Extras, c.job.CFlags, c.job.LinkFlags = runtime.Sources, c.extras, c.cFlags, c.linkFlags
		c.job.OtherCC, c.job.AsFlags = c.otherCC, c.asFlags
		c.job.Cache, c.job.CacheModules = cache.ForUser(), !c.noCache
		c.job.Progress = func(done, total int) { c.progress.show(fmt.Sprintf("llvm, %d of %d chunks", min(done, total), total)) }
		c.started = c.tools.Start(c.job)
	}
	return c.started, nil
}

// runLLVM compiles the modules: to text if anyone is to read it, and to objects if they are to be linked or kept.
func (c *compilation) runLLVM() error {
	build, err := c.startTools()
	if err == nil && c.rssa != nil && (c.keep[assembly] || c.keeps("llvm") || c.keeps("link")) {
		c.assembly, err = build.Assembly(c.interrupted, c.readableLLVM())
	}
	if err == nil && c.keepAssembly {
		var files []string
		if files, err = build.Generate(c.interrupted); err == nil {
			err = c.keepNumbered(files)
		}
	}
	if err != nil || c.lastStage != executable && !c.keepObjects {
		return err
	}
	if c.objects, err = build.Compile(c.interrupted); err != nil || !c.keepObjects {
		return err
	}
	generated := len(c.objects) - len(c.extras)
	for i, extra := range c.extras {
		if object := c.objects[generated+i]; object != extra {
			err = errors.Join(err, atomicfile.Copy(c.objectName(extra), 0o666, object))
		}
	}
	return errors.Join(err, c.keepNumbered(c.objects[:generated]))
}

// objectName says where the object of a .c or .s file is kept. A lone file's goes to -output, if that ends in .o.
func (c *compilation) objectName(source string) string {
	if len(c.objects) == 1 && filepath.Ext(c.output) == ".o" {
		return c.output
	}
	return strings.TrimSuffix(source, filepath.Ext(source)) + ".o"
}

// keepNumbered copies files of the work folder to OUTPUT.0.EXT, OUTPUT.1.EXT and so on.
func (c *compilation) keepNumbered(files []string) (err error) {
	for i, file := range files {
		err = errors.Join(err, atomicfile.Copy(fmt.Sprintf("%s.%d%s", c.output, i, filepath.Ext(file)), 0o666, file))
	}
	return err
}

func (c *compilation) link() error {
	build, err := c.startTools()
	if err != nil {
		return err
	}
	path, err := build.Link(c.interrupted, c.objects)
	if err == nil {
		err = c.addDebugInfo(path)
	}
	if err != nil {
		return err
	}
	if c.action == compileAndRun {
		c.linked, err = os.Open(path)
		return err
	}
	return atomicfile.Copy(c.output, 0o777, path)
}
