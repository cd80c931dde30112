package mlb

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"basalt/internal/diag"
	"basalt/internal/limit"
	"basalt/internal/source"
	"basalt/internal/spelling"
)

// LibraryRoot is the value of SML_LIB that stands for the embedded library. A path under it is shown as it is.
const LibraryRoot = "$(SML_LIB)"

// PathVars holds the values of path variables.
type PathVars map[string]string

// ReadMap adds the variables of a path map file, in which each line is a name and a path.
// The path is the rest of the line, so it may hold spaces.
func (vars PathVars) ReadMap(name string) []diag.Diagnostic {
	file, err := source.Read(name)
	if err != nil {
		return []diag.Diagnostic{diag.Errorf(source.Span{}, "cannot read the path map %s: %s", name, reason(err))}
	}
	offset := 0
	for line := range strings.Lines(file.Text) {
		switch words := strings.Fields(line); len(words) {
		case 0:
		case 1:
			span := source.Span{File: file, Start: int32(offset), End: int32(offset + len(strings.TrimRight(line, "\r\n")))}
			return []diag.Diagnostic{diag.Errorf(span, "a line of a path map must hold a variable and a path")}
		default:
			vars[words[0]] = strings.TrimSpace(strings.TrimSpace(line)[len(words[0]):])
		}
		offset += len(line)
	}
	return nil
}

// expand replaces the path variables in text. within lists the variables whose values it is part of.
// The values are paid for from room, since variables that use each other twice make exponential paths.
func (vars PathVars) expand(text string, within []string, room *int) (string, error) {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "$(")
		name, after, closed := strings.Cut(rest, ")")
		if !closed {
			return out.String() + text, nil
		}
		value, known := vars[name]
		switch *room -= len(value) + 1; {
		case *room < 0:
			return "", fmt.Errorf("the path variables here expand to more than %d bytes", limit.PathBytes)
		case !known:
			return "", fmt.Errorf("the path variable %s is not defined%s", name, spelling.Suggestion(name, slices.Sorted(maps.Keys(vars))))
		case slices.Contains(within, name):
			return "", fmt.Errorf("the path variable %s is defined by itself", name)
		case value != LibraryRoot || name != "SML_LIB":
			var err error
			if value, err = vars.expand(value, append(within, name), room); err != nil {
				return "", err
			}
		}
		out.WriteString(before + value)
		text = after
	}
}

// location is a file or folder, on disk or in the embedded library.
type location struct {
	name    string // as messages show it
	library fs.FS  // nil on disk
}

// locate finds a path, with its variables expanded, from a folder.
func locate(expanded, folder string, library fs.FS) location {
	if !filepath.IsAbs(expanded) && !strings.HasPrefix(expanded, LibraryRoot) {
		expanded = folder + "/" + expanded
	}
	if inner, embedded := strings.CutPrefix(expanded, LibraryRoot); embedded {
		return location{name: LibraryRoot + path.Clean("/"+inner), library: library}
	}
	// Cleaning would change what `link/..` means, so the cleaned path must lead to the same file.
	cleaned := filepath.Clean(expanded)
	if strings.Contains(expanded, "..") {
		written, err := os.Stat(expanded)
		if short, _ := os.Stat(cleaned); err == nil && !os.SameFile(written, short) {
			return location{name: expanded}
		}
	}
	return location{name: cleaned}
}

func (l location) folder() string {
	if i := strings.LastIndexByte(l.name, '/'); i >= 0 {
		return l.name[:i]
	}
	return "."
}

func (l location) inLibrary() string {
	return path.Clean("." + strings.TrimPrefix(l.name, LibraryRoot))
}

// identity is the same for all the paths to one file.
func (l location) identity() string {
	if l.library != nil {
		return l.name
	}
	real, err := filepath.EvalSymlinks(l.name)
	if err == nil {
		real, err = filepath.Abs(real)
	}
	if err != nil {
		return l.name
	}
	return real
}

// read gives the file's text, or nil and an error at the place that names it.
func (l location) read(named source.Span) (*source.File, []diag.Diagnostic) {
	file, err := l.text()
	if err != nil {
		return nil, []diag.Diagnostic{diag.Errorf(named, "cannot read %s: %s", l.name, reason(err)).DidYouMean(l.nearest())}
	}
	return file, nil
}

func (l location) text() (*source.File, error) {
	if l.library == nil {
		return source.Read(l.name)
	}
	text, err := fs.ReadFile(l.library, l.inLibrary())
	return source.NewFile(l.name, string(text)), err
}

func (l location) entries() ([]fs.DirEntry, error) {
	if l.library != nil {
		return fs.ReadDir(l.library, l.inLibrary())
	}
	return os.ReadDir(l.name)
}

// nearest gives the file beside a missing one whose name is most like its name, or "".
func (l location) nearest() string {
	entries, _ := location{l.folder(), l.library}.entries()
	extension := path.Ext(l.name)
	var stems []string
	for _, entry := range entries {
		if entry.Name() == path.Base(l.name) {
			return "" // it is there, but cannot be read
		} else if stem, alike := strings.CutSuffix(entry.Name(), extension); alike {
			stems = append(stems, stem)
		}
	}
	if near := spelling.Nearest(strings.TrimSuffix(path.Base(l.name), extension), stems); near != "" {
		return near + extension
	}
	return ""
}

// list gives the .sml files in a folder, in order of name.
func (l location) list() (files []location, err error) {
	entries, err := l.entries()
	for _, entry := range entries {
		if !entry.IsDir() && source.Extension(entry.Name()) == ".sml" {
			files = append(files, location{name: l.name + "/" + entry.Name(), library: l.library})
		}
	}
	return files, err
}

// reason gives an error without the operation and the path, which the message has already.
func reason(err error) string {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err.Error()
	}
	return err.Error()
}
