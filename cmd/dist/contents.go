package main

import (
	"bytes"
	"compress/gzip"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"text/template"

	"basalt/driver"
)

//go:embed templates
var templates embed.FS

// tree holds files by their paths below a prefix such as /usr.
type tree map[string][]byte

const (
	binaryPath = "bin/basalt"
	manPath    = "share/man/man1/basalt.1.gz"
	bashPath   = "share/bash-completion/completions/basalt"
	zshPath    = "share/zsh/site-functions/_basalt"
	fishPath   = "share/fish/vendor_completions.d/basalt.fish"
	docFolder  = "share/doc/basalt/"
)

func (r *release) contents() (files tree, err error) {
	files = tree{}
	if files[binaryPath], err = os.ReadFile(r.binary); err != nil {
		return nil, err
	}
	for name, source := range map[string]string{manPath: "man", bashPath: "bash", zshPath: "zsh", fishPath: "fish"} {
		if files[name], err = r.render(source, 0); err != nil {
			return nil, err
		}
	}
	if files[manPath], err = compress(files[manPath]); err != nil {
		return nil, err
	}
	if files[docFolder+"copyright"], err = r.notices(); err != nil {
		return nil, err
	}
	return files, r.addManual(files)
}

// addManual keeps the checkout's layout, so that links work. It leaves out what trying the examples left behind.
func (r *release) addManual(files tree) error {
	checkout := os.DirFS(r.root)
	names := []string{"README.md", "CHANGELOG.md", "tests/README.md"}
	err := fs.WalkDir(checkout, "docs", func(name string, _ fs.DirEntry, err error) error {
		if slices.Contains([]string{".md", ".png", ".svg", ".sml", ".mlb", ".ssa", ".packing", ".c"}, path.Ext(name)) {
			names = append(names, name)
		}
		return err
	})
	for i := 0; err == nil && i < len(names); i++ {
		files[docFolder+names[i]], err = fs.ReadFile(checkout, names[i])
	}
	return err
}

// render fills in a template. Only the .deb's control file uses the installed size.
func (r *release) render(name string, kilobytes int) ([]byte, error) {
	t, err := template.New(name+".tmpl").Funcs(template.FuncMap{
		"join": strings.Join,
		"all":  slices.Concat[[]driver.FlagUsage],
		"roff": strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`).Replace,
		"zsh":  strings.NewReplacer("'", `'\''`, "[", `\[`, "]", `\]`, ":", `\:`, "$", `\$`, "`", "\\`").Replace,
		"fish": strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace,
		"bare": func(flag string) string { return strings.TrimPrefix(flag, "-") },
	}).ParseFS(templates, "templates/"+name+".tmpl")
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, struct {
		driver.Usage
		Release   *release
		Kilobytes int
	}{driver.Describe(), r, kilobytes})
	return text.Bytes(), err
}

func compress(content []byte) ([]byte, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(content)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}
