// Package atomicfile replaces files so that a reader sees the old contents or the new, never a part.
// It imports nothing of basalt.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Write replaces the file at path with what write produces. If anything fails, the old file stays
// and nothing is left behind. A device or pipe, such as /dev/null, is written to and not replaced.
func Write(path string, mode fs.FileMode, write func(io.Writer) error) error {
	return failure(path, replace(path, mode, write))
}

// Check gives the error that Write is bound to give, as far as that can be told without writing.
func Check(path string) error {
	const writeAndSearch = 0o3
	folder := filepath.Dir(path)
	if info, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return failure(path, fmt.Errorf("there is no folder %s", folder))
	}
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir():
		return failure(path, errors.New("it is a folder"))
	case errors.Is(err, syscall.ENAMETOOLONG):
		return failure(path, err)
	case IsStream(path):
		return nil
	}
	return failure(path, syscall.Access(folder, writeAndSearch))
}

// IsStream reports whether Write would write to what is at path, and not replace it.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && (!info.Mode().IsRegular() || standardStream(path) != nil)
}

// standardStream gives the stream that a link such as /dev/stdout leads to, or nil. A shell may have sent it to a file.
func standardStream(path string) *os.File {
	if link, err := os.Lstat(path); err != nil || link.Mode()&fs.ModeSymlink == 0 {
		return nil
	}
	target, _ := os.Stat(path)
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, target) {
			return stream
		}
	}
	return nil
}

// failure names the file that was asked for, in place of the temporary one.
func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func replace(path string, mode fs.FileMode, write func(io.Writer) error) error {
	if stream := standardStream(path); stream != nil {
		return buffered(stream, write)
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fill(path, os.O_WRONLY, mode, write)
	}
	temporary := filepath.Join(filepath.Dir(path), ".basalt-"+rand.Text())
	defer func() { _ = os.Remove(temporary) }() // also if write panics
	if err := fill(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode, write); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

func fill(path string, flags int, mode fs.FileMode, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, flags, mode)
	if err != nil {
		return err
	}
	return errors.Join(buffered(file, write), file.Close())
}

func buffered(file *os.File, write func(io.Writer) error) error {
	buffer := bufio.NewWriter(file)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}
