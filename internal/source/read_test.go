package source

import (
	"os"
	"path/filepath"
	"testing"
)

func TestReadTellsTextFromOtherFiles(t *testing.T) {
	name := filepath.Join(t.TempDir(), "file")
	for saved, want := range map[string]string{
		"":                          "",
		"\ufeffa\r\nb":              "a\r\nb",
		"a\r\rb\r":                  "a\n\nb\n",
		"a\rb\n":                    "a\rb\n",
		"(* caf\xe9, in Latin-1 *)": "(* caf\xe9, in Latin-1 *)",
		"(* a late zero byte \x00":  "(* a late zero byte \x00",
		"\xff\xfea\x00":             "it is UTF-16 text; save it as UTF-8",
		"\xfe\xff\x00a":             "it is UTF-16 text; save it as UTF-8",
		"v\x00a\x00l\x00":           "it is UTF-16 text; save it as UTF-8",
		"\xff\xfe\x00\x00":          "it is UTF-32 text; save it as UTF-8",
		"\x7fELF\x00\x00\x00\x00":   "it is a binary file, not text",
	} {
		if err := os.WriteFile(name, []byte(saved), 0o666); err != nil {
			t.Fatal(err)
		}
		if got := textOrError(name); got != want {
			t.Errorf("%q gives %q, want %q", saved, got, want)
		}
	}
}

func TestReadRefusesAHugeFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(name, []byte("(* the rest is a hole *)"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(name, MaxSize+1); err != nil {
		t.Fatal(err)
	}
	if got := textOrError(name); got != "it is larger than 256 MB" {
		t.Errorf("got %.40q", got)
	}
}

func textOrError(name string) string {
	file, err := Read(name)
	if err != nil {
		return err.Error()
	}
	return file.Text
}
