package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"basalt/driver"
)

// run gives a command's output, and skips the test if there is no such command.
func run(t *testing.T, folder string, words ...string) string {
	t.Helper()
	if _, err := exec.LookPath(words[0]); err != nil && !filepath.IsAbs(words[0]) {
		t.Skip(err)
	}
	command := exec.Command(words[0], words[1:]...)
	command.Dir = folder
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", words, err, output)
	}
	return string(output)
}

func contains(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from\n%.2000s", want, text)
		}
	}
}

func read(t *testing.T, elements ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(elements...))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestPackages(t *testing.T) {
	work := t.TempDir()
	run(t, work, "dpkg-deb", "--version")
	binary := filepath.Join(work, "built")
	run(t, "../..", "go", "build", "-ldflags=-s -w", "-o", binary, "./cmd/basalt")
	r, err := newRelease("../..", binary, "")
	if err != nil {
		t.Fatal(err)
	}
	for folder, umask := range map[string]int{"first": 0o022, "second": 0o077} {
		old := syscall.Umask(umask)
		err := r.pack(filepath.Join(work, folder))
		if syscall.Umask(old); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{r.debName(), r.folderName() + ".tar.gz"} {
		if !bytes.Equal(read(t, work, "first", name), read(t, work, "second", name)) {
			t.Errorf("%s is not reproducible", name)
		}
	}
	deb := "first/" + r.debName()
	contains(t, run(t, work, "dpkg-deb", "--field", deb, "Depends"), "clang-16", "clang-22", "lld-16", "lld-22", "libgmp-dev", "libc6-dev")
	for line := range strings.Lines(run(t, work, "dpkg-deb", "--contents", deb)) {
		if !regexp.MustCompile(`^(.rwxr-xr-x|-rw-r--r--) root/root `).MatchString(line) {
			t.Errorf("wrong mode or owner: %s", line)
		}
	}
	run(t, work, "dpkg-deb", "--raw-extract", deb, "deb")
	run(t, filepath.Join(work, "deb"), "md5sum", "--check", "DEBIAN/md5sums")
	read(t, work, "deb/usr/share/zsh/vendor-completions/_basalt")
	run(t, work, "tar", "-xf", "first/"+r.folderName()+".tar.gz")
	prefix := filepath.Join(work, r.folderName())

	t.Run("compiles with no home", func(t *testing.T) {
		hello := filepath.Join(prefix, docFolder, "docs/examples/hello.sml")
		got := run(t, work, "env", "-i", "PATH="+os.Getenv("PATH"), filepath.Join(work, "deb/usr", binaryPath), "run", "-O0", hello)
		contains(t, strings.ToLower(got), "hello")
		contains(t, run(t, work, filepath.Join(prefix, binaryPath), "-version"), "basalt "+driver.Version)
	})
	t.Run("notices", func(t *testing.T) {
		notices := string(read(t, prefix, docFolder, "copyright"))
		contains(t, notices, "==== Go: LICENSE", "The Go Authors", "Apache License")
		for _, module := range regexp.MustCompile(`(?m)^\tdep\t(\S+)\t(\S+)`).FindAllStringSubmatch(run(t, work, "go", "version", "-m", binary), -1) {
			contains(t, notices, "==== "+module[1]+" "+module[2]+": ")
		}
	})
	t.Run("README's links", func(t *testing.T) {
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)[)#]`).FindAllSubmatch(read(t, prefix, docFolder, "README.md"), -1) {
			read(t, prefix, docFolder, string(link[1]))
		}
	})
	t.Run("man", func(t *testing.T) {
		page := run(t, prefix, "gzip", "-dk", manPath) + strings.TrimSuffix(manPath, ".gz")
		if warnings := run(t, prefix, "groff", "-man", "-ww", "-z", "-Tascii", page); warnings != "" {
			t.Error(warnings)
		}
		text, usage := run(t, prefix, "groff", "-man", "-Tascii", "-P-cbou", "-rLL=400n", page), driver.Describe()
		for _, f := range slices.Concat(usage.Flags, usage.Thresholds, usage.ProfFlags) {
			contains(t, text, strings.TrimSpace(f.Name+" "+f.Operand), f.Help)
		}
	})
}

// Each script prints what its shell offers for the line $LINE, with the completion that is in the file _basalt.
const (
	askBash = `source ./_basalt; read -ra COMP_WORDS <<<"$LINE"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _basalt; echo "${COMPREPLY[@]}"`
	askFish = `source ./_basalt; complete -C "$LINE"`
	// zsh completes only on a terminal.
	askZsh = `zmodload zsh/zpty; zpty shell zsh -f -i
zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; finish() { print -r -- $BUFFER >line; exit }; zle -N finish; bindkey "^T" finish; echo RE""ADY'
zpty -r shell seen '*READY*'; zpty -w -n shell "$LINE"$'\t\C-t'; zpty -r shell >/dev/null; cat line`
)

func TestCompletion(t *testing.T) {
	for shell, script := range map[string]string{"bash": askBash, "fish": askFish, "zsh": askZsh} {
		t.Run(shell, func(t *testing.T) {
			work := t.TempDir()
			run(t, work, shell, "--version")
			text, err := new(release).render(shell, 0)
			if err != nil {
				t.Fatal(err)
			}
			for name, content := range map[string][]byte{"_basalt": text, "program.sml": nil} {
				if err := os.WriteFile(filepath.Join(work, name), content, 0o666); err != nil {
					t.Fatal(err)
				}
			}
			for line, want := range map[string]string{
				"basalt doc": "doctor", "basalt progr": "program.sml", "basalt run -list-p": "-list-passes",
				"basalt -keep ht": "html", "basalt prof -no-": "-no-open",
			} {
				got := run(t, work, "env", "HOME="+work, "TERM=xterm", "LINE="+line, "timeout", "60", shell, "-c", script)
				if contains(t, got, want); strings.Contains(got, "-no-cache") {
					t.Errorf("%s: offers %s", line, got)
				}
			}
		})
	}
}
