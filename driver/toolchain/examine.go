package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// Finding is the state of one thing that a build uses.
type Finding struct {
	Name     string
	Found    string
	Problem  error
	Packages string // the Debian packages that would solve the problem
}

// Examine tries each tool and library by itself. The argument clang is as for Find.
// Without a scratch folder, libraries are not tried.
func Examine(ctx context.Context, clang, scratch string) []Finding {
	names := versionedNames("clang")
	if clang != "" {
		names = []string{clang}
	}
	t := &Toolchain{clang: firstFound(names...)}
	compiler := examineTool(ctx, "clang", t.clang)
	if compiler.Problem == nil {
		compiler.Problem = t.checkVersion(ctx)
	}
	t.linker = findLinker(t.clang)
	linker := examineTool(ctx, "lld", t.linker)

	headers := Finding{Name: "C headers", Packages: "libc6-dev", Problem: ErrNotTried}
	gmp := Finding{Name: "GMP", Packages: "libgmp-dev", Problem: ErrNotTried}
	if compiler.Problem == nil {
		headers.Found = "the C library's headers compile"
		_, headers.Problem = firstLine(ctx, "#include <stdio.h>\n#include <math.h>\n#include <sys/socket.h>\n", t.clang, "-fsyntax-only", "-x", "c", "-")
	}
	if headers.Problem == nil && linker.Problem == nil && scratch != "" {
		const source = "#include <stdio.h>\n#include <gmp.h>\nint main(void) { printf(\"version %s\\n\", gmp_version); }\n"
		probe := filepath.Join(scratch, "gmp")
		if _, gmp.Problem = firstLine(ctx, source, t.clang, "--ld-path="+t.linker, "-o", probe, "-x", "c", "-", "-lgmp"); gmp.Problem == nil {
			gmp.Found, gmp.Problem = firstLine(ctx, "", probe)
		}
	}
	return []Finding{compiler, linker, headers, gmp}
}

// ErrNotTried is the problem of a finding that depends on something that is missing.
var ErrNotTried = errors.New("not tried")

func examineTool(ctx context.Context, name, path string) Finding {
	finding := Finding{Name: name, Packages: fmt.Sprintf("%s-%d", name, preferredClang), Problem: errors.New("not found")}
	if path != "" {
		version, err := firstLine(ctx, "", path, "--version")
		finding.Found, finding.Problem = path+": "+version, err
	}
	return finding
}

// firstLine runs a command, and gives the first line that it prints; as an error, if it fails.
func firstLine(ctx context.Context, input, name string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, name, args...)
	command.Stdin = strings.NewReader(input)
	output, err := command.CombinedOutput()
	if err != nil {
		for line := range strings.Lines(string(output)) {
			if _, message, ok := strings.Cut(line, "error: "); ok {
				return "", errors.New(strings.TrimSpace(message))
			}
		}
		return "", fmt.Errorf("cannot run %s: %w", name, err)
	}
	line, _, _ := strings.Cut(string(output), "\n")
	return line, nil
}
