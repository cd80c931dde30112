package driver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"basalt/elaborate"
	"basalt/internal/atomicfile"
	"basalt/internal/source"
)

// Every file that the command writes for the user goes through this one, so none can replace an input.

// write replaces a file whole, or not at all.
func (c *compilation) write(name string, mode fs.FileMode, content func(io.Writer) error) error {
	if err := c.checkIsNoInput(name); err != nil {
		return err
	}
	return c.replace(name, mode, content)
}

func (c *compilation) writeText(name, text string) error {
	return c.write(name, 0o666, func(w io.Writer) error { return printBytes(w, []byte(text)) })
}

// copyOut writes a copy of a file of the work folder.
func (c *compilation) copyOut(name string, mode fs.FileMode, from string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return c.write(name, mode, func(w io.Writer) error { return printBytes(w, data) })
}

func (c *compilation) replace(name string, mode fs.FileMode, content func(io.Writer) error) error {
	if !atomicfile.IsStream(name) { // which needs no temporary file, and may block for ever
		ctx, release := c.interrupts.hold()
		defer release()
		whole := content
		content = func(w io.Writer) error { return whole(interruptible{ctx, w}) }
	}
	return atomicfile.Write(name, mode, content)
}

// interruptible is a writer that fails once its context is done.
type interruptible struct {
	context context.Context
	out     io.Writer
}

func (w interruptible) Write(data []byte) (int, error) {
	if err := w.context.Err(); err != nil {
		return 0, err
	}
	return w.out.Write(data)
}

// checkOutputs refuses, before the long work, the files named by flags that could not be written after it.
func (c *compilation) checkOutputs() error {
	given := slices.Concat(c.front.Files, c.extras)
	if _, err := os.Stat(given[0]); err != nil {
		return nil // that is the fault to report
	}
	outputs := []string{c.exportHeader, c.showBasis, c.showDefUse}
	linked := c.action == compile && c.lastStage == executable
	if linked {
		if isFolder(c.output) {
			return fmt.Errorf("cannot write %s: it is a folder; name the executable with -output", c.output)
		}
		outputs = append(outputs, c.output)
	}
	var taken []string
	for _, name := range outputs {
		if name == "" || atomicfile.IsStream(name) {
			continue
		}
		if err := c.checkIsNoInput(name); err != nil {
			return err
		}
		if err := atomicfile.Check(name); err != nil {
			return err
		}
		path, _ := filepath.Abs(name)
		if slices.Contains(taken, path) {
			return fmt.Errorf("two outputs are both named %s", name)
		}
		taken = append(taken, path)
	}
	if linked {
		return checkIsNoSource(c.output)
	}
	return nil
}

// checkIsNoInput refuses a file that the build reads, under any name.
func (c *compilation) checkIsNoInput(output string) error {
	if info, err := os.Stat(output); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	inputs := slices.Concat(c.front.Files, c.extras, []string{c.profileUse})
	if c.packing != packingAuto {
		inputs = append(inputs, c.packing)
	}
	for _, setting := range c.front.Paths {
		inputs = append(inputs, setting.Map)
	}
	if !isELF(output) { // spares an ordinary rebuild a second reading of the ML Basis files
		if c.sources == nil || c.watch {
			c.sources, _ = elaborate.Files(c.front)
		}
		inputs = append(inputs, c.sources...)
	}
	if input := sameFileAmong(inputs, output); input != "" {
		return fmt.Errorf("writing %s would overwrite the input %s", output, input)
	}
	return nil
}

// checkIsNoSource keeps an executable or a page from replacing the source of some other program.
func checkIsNoSource(output string) error {
	target, err := filepath.EvalSymlinks(output)
	if extension := source.Extension(target); err == nil && (isProgramText(target) || extension == ".c" || extension == ".h") && !isELF(target) {
		return fmt.Errorf("writing %s would overwrite the source file %s", output, target)
	}
	return nil
}

// sameFileAmong gives the first of the names that leads to the same file as name, or "".
func sameFileAmong(names []string, name string) string {
	if wanted, err := os.Stat(name); err == nil {
		for _, other := range names {
			if info, err := os.Stat(other); err == nil && os.SameFile(info, wanted) {
				return other
			}
		}
	}
	return ""
}

func isELF(path string) bool {
	if atomicfile.IsStream(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	var magic [4]byte
	_, err = io.ReadFull(file, magic[:])
	return errors.Join(err, file.Close()) == nil && string(magic[:]) == "\x7fELF"
}

func temporaryFolderError(err error) error {
	return fmt.Errorf("cannot write temporary files in %s: %w; TMPDIR can name another folder", os.TempDir(), reason(err))
}

// reason gives an error without the operation and the path.
func reason(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return err
}
