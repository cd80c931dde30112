package tests

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestDebugging(t *testing.T) {
	basalt := buildBasalt(t)
	for _, level := range []string{"-O0", "-O1", "-O2"} {
		for name, test := range map[string]func(t *testing.T, basalt, level string){"gdb": testGDB, "raises": testRaises, "signals": testSignalWalk} {
			t.Run(name+level, func(t *testing.T) {
				t.Parallel()
				test(t, basalt, level)
			})
		}
	}
	for name, test := range map[string]func(*testing.T, string){"flags": testDebugFlags, "paths": testDebugPaths, "cache": testMovedLines} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, basalt)
		})
	}
}

func gdb(t *testing.T, program string, commands ...string) string {
	t.Helper()
	if _, err := exec.LookPath("gdb"); err != nil {
		t.Skip("gdb is not installed")
	}
	args := []string{"-nx", "-batch", "-iex", "set debuginfod enabled off", "-ex", "set print address off"}
	for _, command := range commands {
		args = append(args, "-ex", command)
	}
	return mustRun(t, "gdb", append(args, program)...)
}

// expectInOrder looks for each pattern after the one before it.
func expectInOrder(t *testing.T, text string, patterns ...string) {
	t.Helper()
	rest := text
	for _, pattern := range patterns {
		found := regexp.MustCompile(pattern).FindStringIndex(rest)
		if found == nil {
			t.Fatalf("no %q where expected in:\n%s", pattern, text)
		}
		rest = rest[found[1]:]
	}
}

// outputOf runs a program that may fail.
func outputOf(t *testing.T, program string, args ...string) string {
	output, _ := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	return string(output)
}

func testGDB(t *testing.T, basalt, level string) {
	program := compiled(t, basalt, "-g", level, "debug/tree.sml")
	expectInOrder(t, gdb(t, program, "break Tree.insert", "run", "bt", "delete", "break tree.sml:13", "continue", "bt"),
		`Breakpoint 1.*, Tree.insert \(\) at debug/tree.sml:6\n6\s+fun insert`, `guarded \(\) at debug/tree.sml:17`,
		`Breakpoint 2.*, Tree.insert \(\) at debug/tree.sml:13\n13\s+raise Duplicate`,
		`guarded \(\) at debug/tree.sml:17`, `build.fn \(\) at debug/tree.sml:21`,
		`List.foldl \(\)`, `build \(\) at debug/tree.sml:21`, `toplevel \(\) at debug/tree.sml:24`, `basalt_try`, `basalt_main`)
}

func testRaises(t *testing.T, basalt, level string) {
	program := compiled(t, basalt, "-g", level, "debug/raises.sml")
	// The expected text leaves out the folder, the lines of the library, and all but the ends of a long value.
	noise := regexp.MustCompile(`debug/|[^ \n]+ at \$\(SML_LIB\)[^,\n]*|(, \d+){100,}`)
	var got strings.Builder
	for name := range strings.FieldsSeq("subscript overflow library deep finally replaced match unmatched histories handler huge passed") {
		got.WriteString("== " + name + "\n" + noise.ReplaceAllStringFunc(outputOf(t, program, name), func(found string) string {
			if strings.Contains(found, "SML_LIB") {
				return "LIBRARY"
			}
			return ""
		}))
	}
	if want := contentOf(t, "debug/raises.out"); got.String() != want {
		t.Errorf("got:\n%s\nwant:\n%s", &got, want)
	}
	mutual := outputOf(t, program, "mutual")
	expectInOrder(t, mutual, `raised at debug/raises.sml:16`, `pong at debug/raises.sml:18`, `ping at debug/raises.sml:17`, `100000 times|\.\.\.`)
	if lines := strings.Count(mutual, "\n"); lines > 70 {
		t.Errorf("a deep recursion printed %d lines", lines)
	}
}

func testSignalWalk(t *testing.T, basalt, level string) {
	program := compiled(t, basalt, "-g", level, "-default-ann", "allowFFI true", "-cc-opt", "-g", "debug/walk.sml", "debug/walk.c")
	samples := mustRun(t, program)
	if strings.Count(samples, "basalt_main ") != 20 || !regexp.MustCompile(`spin descend (descend |basalt_try )+repeat toplevel`).MatchString(samples) {
		t.Errorf("some stacks are not whole:\n%s", samples)
	}
	expectInOrder(t, gdb(t, program, "break start_sampling", "run", "bt"), `#0 +start_sampling \(\) at debug/walk.c`, `toplevel \(\) at debug/walk.sml:15`)
}

func testDebugFlags(t *testing.T, basalt string) {
	const headline = "unhandled exception: Duplicate\n"
	const traced = headline + "  value: Duplicate {key = 6, path = [\"a\", \"b\"]}\n  raised at debug/tree.sml:13\n"
	for _, flags := range [][]string{{"-O0"}, {"-debug", "true"}, {"-const", "Exn.keepHistory true"}} {
		if got := outputOf(t, compiled(t, basalt, append(flags, "debug/tree.sml")...)); !strings.HasPrefix(got, traced) {
			t.Errorf("%q: got %q", flags, got)
		}
	}
	for _, flags := range [][]string{{"-O0", "-O2"}, {"-debug", "false", "-O0"}} {
		program := compiled(t, basalt, append(flags, "debug/tree.sml")...)
		if got := outputOf(t, program); got != headline || strings.Contains(contentOf(t, program), "tree.sml") {
			t.Errorf("%q: the program has debug information, and prints %q", flags, got)
		}
	}
	stripped := compiled(t, basalt, "-g", "-link-opt", "-s", "debug/tree.sml")
	if got := outputOf(t, stripped); !strings.HasPrefix(got, headline) {
		t.Errorf("stripped: got %q", got)
	}
}

func writeSource(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func testDebugPaths(t *testing.T, basalt string) {
	source := filepath.Join(t.TempDir(), `größe "%s" \n's.sml`)
	writeSource(t, source, "\ufeff"+strings.ReplaceAll(contentOf(t, "debug/tree.sml"), "\n", "\r\n"))
	program := compiled(t, basalt, "-O0", source)
	expectInOrder(t, outputOf(t, program), regexp.QuoteMeta("raised at "+source+":13\n"))
	expectInOrder(t, gdb(t, program, "break Tree.insert", "run"), regexp.QuoteMeta("at "+source+":6\n")+`6\s+fun insert`)
}

// An edit that only moves lines leaves every object as it was, so the cache has them all.
func testMovedLines(t *testing.T, basalt string) {
	source := filepath.Join(t.TempDir(), "tree.sml")
	var objects [2]bytes.Buffer
	for i, place := range []string{"tree.sml:13\n", "tree.sml:14\n"} {
		writeSource(t, source, strings.Repeat("(* new *)\n", i)+contentOf(t, "debug/tree.sml"))
		program := compiled(t, basalt, "-O0", "-keep", "o", source)
		expectInOrder(t, outputOf(t, program), "raised at .*"+place)
		files, _ := filepath.Glob(program + ".*.o")
		for _, file := range files {
			objects[i].WriteString(contentOf(t, file))
		}
	}
	if objects[0].Len() == 0 || !bytes.Equal(objects[0].Bytes(), objects[1].Bytes()) {
		t.Error("the objects changed")
	}
}
