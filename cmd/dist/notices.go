package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var noticeName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|patents)(\.txt|\.md)?$`)

// notices gathers the licences of Go and of every package that is linked into the binary.
// A licence may stand in any folder from the package's own up to the root of its module.
func (r *release) notices() ([]byte, error) {
	const format = "{{if .Standard}}Go\t{{.Root}}\t{{.Dir}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Version}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}"
	list := exec.Command("go", "list", "-deps", "-f", format, "./cmd/basalt")
	list.Dir, list.Env, list.Stderr = r.root, append(os.Environ(), "GOARCH="+r.Arch, "CGO_ENABLED=0"), os.Stderr
	packages, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	files := map[string]string{} // by title
	for line := range strings.Lines(string(packages)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		module, root, licensed := fields[0], fields[1], false
		for folder := fields[2]; len(folder) >= len(root); folder = filepath.Dir(folder) {
			entries, err := os.ReadDir(folder)
			if err != nil {
				return nil, err
			}
			for _, entry := range entries {
				if file := filepath.Join(folder, entry.Name()); noticeName.MatchString(entry.Name()) {
					files[module+": "+file[len(root)+1:]], licensed = file, true
				}
			}
		}
		if !licensed {
			return nil, fmt.Errorf("cannot find the licence of %s in %s", module, root)
		}
	}
	text := bytes.NewBufferString("The basalt executable contains the following software, under these terms.\nThey apply to that software, and say nothing of basalt's own code.\n")
	for _, title := range slices.Sorted(maps.Keys(files)) {
		notice, err := os.ReadFile(files[title])
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(text, "\n==== %s ====\n\n%s", title, notice)
	}
	return text.Bytes(), nil
}
