package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// MaxSize is the most bytes that a file may hold. Compiling takes many times a source's size in memory.
const MaxSize = 256 << 20

// headSize is how much of a file tells text from other data.
const headSize = 16

// Read reads a text file that a user names. Its error gives only the reason, as in "is a directory".
func Read(name string) (*File, error) {
	text, err := readText(name)
	if err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return nil, err
	}
	return NewFile(name, text), nil
}

func readText(name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	if err != nil {
		return "", err
	}
	if err := checkIsText(head); err != nil {
		return "", err
	}
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	var text bytes.Buffer
	if info.Size() <= MaxSize { // a pipe has no size, so the reading is bounded too
		text.Grow(int(info.Size()) + bytes.MinRead)
		text.Write(head)
		_, err = text.ReadFrom(io.LimitReader(file, MaxSize))
	}
	if info.Size() > MaxSize || text.Len() > MaxSize {
		return "", fmt.Errorf("it is larger than %d MB", MaxSize>>20)
	}
	return text.String(), err
}

func checkIsText(head []byte) error {
	starts := func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }
	switch zeros := bytes.Count(head, []byte{0}); {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return errors.New("it is UTF-32 text; save it as UTF-8")
	case starts("\xff\xfe"), starts("\xfe\xff"), zeros > 0 && zeros*2 == len(head) && !bytes.Contains(head, []byte{0, 0}):
		return errors.New("it is UTF-16 text; save it as UTF-8")
	case zeros > 0:
		return errors.New("it is a binary file, not text")
	}
	return nil
}

// Extension gives the end of a file's name, with its dot. Those of basalt's own kinds of file come in lower
// case however they are written. Others are left alone, since .ML is not .ml, nor .C .c.
func Extension(name string) string {
	written := path.Ext(name)
	if lower := strings.ToLower(written); slices.Contains([]string{".sml", ".sig", ".fun", ".mlb", ".ssa"}, lower) {
		return lower
	}
	return written
}
