package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"basalt/driver/toolchain"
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
	if err := c.checkOutputs(); err != nil {
		return err
	}
	if c.lastStage >= assembly { // before the long work, not after it
		if c.tools, err = c.findTools(); err != nil {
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
	stopCatching := c.catchInterrupts()
	err = c.runPasses(passes)
	if c.cleanUp != nil {
		c.cleanUp()
		if cause, ok := errors.AsType[*os.PathError](err); ok && cause.Op == "write" && strings.HasPrefix(cause.Path, c.job.WorkFolder) {
			err = temporaryFolderError(err)
		}
	}
	stopCatching()
	c.progress.stop()
	if err != nil || c.action != compileAndRun {
		return err
	}
	// The program takes over the process, so its signals, status and terminal are its own.
	path := fmt.Sprintf("/proc/self/fd/%d", c.linked.Fd())
	err = syscall.Exec(path, append([]string{c.output}, c.programArgs...), os.Environ())
	return errors.Join(fmt.Errorf("cannot run the program: %w", err), c.linked.Close())
}

// startTools gives a build in the work folder, which it makes on first use. From then on an
// interrupt first stops the tools, so that the folder can be removed.
func (c *compilation) startTools() (*toolchain.Build, error) {
	if c.cleanUp == nil {
		ctx, folder, remove, err := c.interrupts.makeWorkFolder()
		if err != nil {
			return nil, err
		}
		c.interrupted, c.cleanUp = ctx, remove
		c.job.WorkFolder, c.job.Messages, c.job.Trace = folder, c.stderr, c.verbosity >= 3
		c.job.Runtime, c.job.Extras, c.job.CFlags, c.job.LinkFlags = runtime.Sources, c.extras, c.cFlags, c.linkFlags
		c.job.Static = c.static
		c.job.OtherCC, c.job.AsFlags, c.job.Checks = c.otherCC, c.asFlags, c.checks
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
			if err := c.copyOut(c.objectName(extra), 0o666, object); err != nil {
				return err
			}
		}
	}
	return c.keepNumbered(c.objects[:generated])
}

// objectName says where the object of a .c or .s file is kept. A lone file's goes to -output, if that ends in .o.
func (c *compilation) objectName(source string) string {
	if len(c.objects) == 1 && filepath.Ext(c.output) == ".o" {
		return c.output
	}
	return strings.TrimSuffix(source, filepath.Ext(source)) + ".o"
}

// keepNumbered copies files of the work folder to OUTPUT.0.EXT, OUTPUT.1.EXT and so on.
func (c *compilation) keepNumbered(files []string) error {
	for i, file := range files {
		if err := c.copyOut(fmt.Sprintf("%s.%d%s", c.output, i, filepath.Ext(file)), 0o666, file); err != nil {
			return err
		}
	}
	return nil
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
	return c.copyOut(c.output, 0o777, path)
}
