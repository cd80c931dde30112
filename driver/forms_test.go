package driver

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// savedForms gives the ways in which editors save one text.
func savedForms() map[string]func(string) string {
	return map[string]func(string) string{
		"plain":           func(text string) string { return text },
		"CRLF and BOM":    func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"tabs":            strings.NewReplacer("  ", "\t\t").Replace,
		"Latin-1":         strings.NewReplacer("ü", "\xfc").Replace,
		"no last newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	}
}

func writeFiles(t *testing.T, folder string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(folder, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(text), 0o777))
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const awkward = `-l'été "1" <b>&\`
	cache := t.TempDir()
	run := func(t *testing.T, folder string, status int, words ...string) string {
		t.Helper()
		command := exec.Command(words[0], words[1:]...)
		command.Dir, command.Env = folder, append(os.Environ(), "XDG_CACHE_HOME="+cache)
		output, _ := command.CombinedOutput()
		if command.ProcessState.ExitCode() != status {
			t.Fatalf("%q: %v\n%s", words, command.ProcessState, output)
		}
		return string(output)
	}
	contains := func(t *testing.T, text string, wanted ...string) {
		t.Helper()
		for _, want := range wanted {
			if !strings.Contains(text, want) {
				t.Errorf("%q is missing from\n%.2000s", want, text)
			}
		}
	}
	read := func(t *testing.T, folder, name string) string {
		t.Helper()
		text, err := os.ReadFile(filepath.Join(folder, name))
		must(t, err)
		return string(text)
	}
	project := map[string]string{
		"-my app.MLB": "(* für *)\n$(SML_LIB)/basis/basis.mlb\n  $(SOURCES)/café.SML\n",
		"paths":       "UNUSED  x\n\nSOURCES  " + awkward + "\n",
		"plan":        "# für\n  cells: upto\n",
		awkward + "/café.SML": "(* für\n *)\nfun upto 0 = []\n  | upto n = n :: upto (n - 1)\nval () = print (\"é\\\n  \\\" ^ Int.toString (length (upto 3)))\n" +
			"val () = if null (CommandLine.arguments ()) then () else raise Empty\n",
		"wrong.sml":  "val x = 1\n\n  (* ü *) val s = \"üé\" ^ y\n",
		"wrong.mlb":  "wrong.sml\n  (* ü *) gone.sml\n",
		"wrong.plan": "# ü\n  cells: nothing\n",
	}
	flags := []string{"basalt", "-O0", "-g", "-mlb-path-map", "paths", "-my app.MLB"}

	plain := t.TempDir()
	writeFiles(t, plain, project)
	run(t, plain, 0, append(flags, "-profile-generate", "-keep", "ssa")...)
	run(t, plain, 0, "./-my app")
	project["counts"] = read(t, plain, "basalt.profile")
	run(t, plain, 0, append(flags, "-stop", "ssa", "-keep", "ssa")...)
	project["text.SSA"] = read(t, plain, "-my app.ssa")

	for name, save := range savedForms() {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			for file, text := range project {
				if file != "counts" || name != "no last newline" { // that is a profile cut short
					text = save(text)
				}
				writeFiles(t, folder, map[string]string{file: text})
			}
			if said := run(t, folder, 0, append(flags, "-packing", "plan", "-profile-use", "counts", "-keep", "allocs", "-keep", "html", "-keep-func", "upto")...); said != "" {
				t.Errorf("the build said %s", said)
			}
			contains(t, run(t, folder, 1, "./-my app", "fail"), "é3", awkward+"/café.SML:7")
			contains(t, read(t, folder, "-my app.allocs"), "café.SML:4:14", "cells: upto#1")
			if page := read(t, folder, "-my app.html"); strings.Contains(page, "<b>&") {
				t.Error("a path is markup in the page")
			}
			contains(t, run(t, folder, 0, "basalt", "run", "-O0", "text.SSA"), "é3")
			contains(t, run(t, folder, 1, "basalt", "check", "wrong.sml"), "wrong.sml:3:26: error: unbound value y")
			contains(t, run(t, folder, 1, "basalt", "check", "wrong.mlb"), "wrong.mlb:2:11: error: cannot read gone.sml")
			contains(t, run(t, folder, 1, append(flags, "-packing", "wrong.plan")...), "wrong.plan:2:10: error: ")
		})
	}
}
