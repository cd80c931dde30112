package suite

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	smlExtension = ".sml"
	mlbExtension = ".mlb"
	mlExtension  = ".ml"
)

// A Program is a source file at the top of a folder, or a folder of OCaml there, which has no Extension.
type Program struct {
	Folder    string
	Name      string
	Extension string
}

// Path returns the program's source file.
func (p Program) Path() string { return p.sibling(p.Extension) }

// sibling returns the path of the file NAME+suffix beside the program.
func (p Program) sibling(suffix string) string { return filepath.Join(p.Folder, p.Name+suffix) }

// A Filter selects programs by name. A nil field has no effect.
type Filter struct {
	Run, Skip *regexp.Regexp
	// Extension, unless it is empty, is that of all the programs.
	Extension string
}

func (f Filter) admits(name string) bool {
	return (f.Run == nil || f.Run.MatchString(name)) && !matches(f.Skip, name)
}

func matches(pattern *regexp.Regexp, name string) bool {
	return pattern != nil && pattern.MatchString(name)
}

// Find lists the .sml, .mlb and .ml programs of each folder, and its folders that
// hold a main.ml, by name. A file that an .mlb of the folder names is a part of that
// program, and the OCaml twin of an .sml counts only if the filter asks for .ml. Finding
// nothing is an error, so that a mistyped filter cannot pass for success.
func Find(filter Filter, folders ...string) ([]Program, error) {
	var programs []Program
	for _, folder := range folders {
		found, err := findIn(folder)
		if err != nil {
			return nil, err
		}
		programs = append(programs, found...)
	}
	programs = slices.DeleteFunc(programs, func(p Program) bool {
		if filter.Extension != "" {
			return p.Extension != filter.Extension || !filter.admits(p.Name)
		}
		return p.Extension == mlExtension && isFile(p.sibling(smlExtension)) || !filter.admits(p.Name)
	})
	if len(programs) == 0 {
		return nil, fmt.Errorf("no programs selected in %s", strings.Join(folders, ", "))
	}
	return programs, nil
}

func findIn(folder string) ([]Program, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var programs []Program
	var parts []string
	for _, entry := range entries {
		extension := filepath.Ext(entry.Name())
		if entry.IsDir() && isFile(filepath.Join(folder, entry.Name(), "main.ml")) {
			programs = append(programs, Program{folder, entry.Name(), ""})
		}
		if entry.IsDir() || !slices.Contains([]string{smlExtension, mlbExtension, mlExtension}, extension) {
			continue
		}
		program := Program{folder, strings.TrimSuffix(entry.Name(), extension), extension}
		sources, err := program.sources()
		if err != nil {
			return nil, err
		}
		programs = append(programs, program)
		parts = append(parts, sources[1:]...)
	}
	return slices.DeleteFunc(programs, func(p Program) bool { return slices.Contains(parts, p.Path()) }), nil
}

// sources returns the program's own file, then every file that it reaches
// through .mlb files; or the files of its folder. It takes each word that names a file for a reference, and
// does not follow path variables.
func (p Program) sources() ([]string, error) {
	files := []string{p.Path()}
	if p.Extension == "" {
		entries, err := os.ReadDir(p.Path())
		files = nil
		for _, entry := range entries {
			if path := filepath.Join(p.Path(), entry.Name()); isFile(path) {
				files = append(files, path)
			}
		}
		return files, err
	}
	for i := 0; i < len(files); i++ {
		if filepath.Ext(files[i]) != mlbExtension {
			continue
		}
		text, err := os.ReadFile(files[i])
		if err != nil {
			return nil, err
		}
		for word := range strings.FieldsSeq(string(text)) {
			path := strings.Trim(word, `";`)
			if !filepath.IsAbs(path) {
				path = filepath.Join(filepath.Dir(files[i]), path)
			}
			if isFile(path) && !slices.Contains(files, path) {
				files = append(files, path)
			}
		}
	}
	return files, nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
