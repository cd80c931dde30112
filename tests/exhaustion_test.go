package tests

import (
	"context"
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// TestExhaustion runs programs at the limits of their memory and their output.
func TestExhaustion(t *testing.T) {
	basalt := buildBasalt(t)
	t.Run("memory", func(t *testing.T) {
		t.Parallel()
		program := compiled(t, basalt, "exhaustion/memory.sml", "exhaustion/mock-cgroups.c")
		testOutOfMemory(t, program)
		testFits(t, program)
		testContainers(t, program)
	})
	t.Run("overflow", func(t *testing.T) {
		t.Parallel()
		const fatal = "Fatal error: exception Stack_overflow\n2\n"
		handled, unhandled := compiled(t, basalt, "exhaustion/overflow.ml"), compiled(t, basalt, "exhaustion/unhandled-overflow.ml")
		for _, start := range []string{`"$0" @basalt max-stack 1m --`, `ulimit -v 24000; "$0"`} {
			expectScript(t, t.TempDir(), unhandled, start+"; echo $?", "started\n"+fatal)
		}
		expectScript(t, t.TempDir(), handled, `"$0" @basalt max-stack 1m --; echo $?`,
			"forever overflowed\ncount overflowed\nbuild overflowed\nlibrary overflowed\nmutual overflowed\npassing overflowed\n10000 shallow ended\nat exit\n"+fatal)
	})
	t.Run("ends", func(t *testing.T) {
		t.Parallel()
		sources := []string{"-default-ann", "allowFFI true", "exhaustion/ends.sml", "exhaustion/ends.c", "exhaustion/bare.s"}
		program := compiled(t, basalt, sources...)
		testEnds(t, program)
		testStackIsNotExecutable(t, program)
		testInterruptions(t, program)
		testInterruptions(t, compiled(t, basalt, append([]string{"-profile", "time"}, sources...)...))
	})
}

// expectScript runs a shell script in a folder, with the program as $0. All that it prints must match the pattern,
// whose groups are the result.
func expectScript(t *testing.T, folder, program, script, pattern string) []string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "sh", "-c", "ulimit -c 0; ulimit -t 30; ulimit -v 2000000; "+script, program)
	command.Dir = folder
	output, err := command.CombinedOutput()
	groups := regexp.MustCompile(`^(?s:` + pattern + `)$`).FindStringSubmatch(string(output))
	if groups == nil {
		t.Errorf("%s: %v\n%.500s\nwant: %s", script, err, output, pattern)
	}
	return groups
}

func outOfMemory(limit int) string {
	return fmt.Sprintf("Out of memory: the heap and stack need more than %d bytes.\n", limit)
}

func testOutOfMemory(t *testing.T, program string) {
	folder := t.TempDir()
	for _, shape := range strings.Fields("list array buffer strings rows stack roots square double threads marshal format") {
		for _, start := range []string{`"$0" @basalt max-heap 12m --`, `ulimit -v 12288; "$0"`, `ulimit -d 12288; "$0"`} {
			expectScript(t, folder, program, start+" "+shape+" 100; echo $?", "started\n"+outOfMemory(12<<20)+"1\n")
		}
	}
	expectScript(t, folder, program, `"$0" @basalt max-heap 1k -- list 1; echo $?`, outOfMemory(1<<10)+"1\n")
}

const finished = "started\nfinished\n"

func testFits(t *testing.T, program string) {
	folder := t.TempDir()
	for _, limit := range []int{4, 32} {
		run := func(shapes string) string {
			return fmt.Sprintf(`"$0" @basalt max-heap %dm -- %s %.2f`, limit, shapes, 0.74*float64(limit))
		}
		for _, shapes := range strings.Fields("list array buffer strings comb rows stack roots stack,array roots,list,buffer") {
			if peak := expectScript(t, folder, program, run(shapes+",peak"), `started\n(\d+)\nfinished\n`); peak != nil {
				const codeAndLibraries = 3
				if kilobytes, _ := strconv.Atoi(peak[1]); kilobytes > (limit+codeAndLibraries)<<10 {
					t.Errorf("%s: %d KB were resident", run(shapes), kilobytes)
				}
			}
		}
		// These grow where no collection can run, and so may pass the limit for a while.
		for _, shapes := range []string{"remembered,array", "list,stack,array,roots,rows,stack"} {
			expectScript(t, folder, program, run(shapes), finished)
		}
	}
	for _, limit := range []string{"-v 24000", "-d 16000", "-s 64"} {
		expectScript(t, folder, program, "ulimit "+limit+`; "$0" stack,list,array 10`, finished)
	}
}

func testContainers(t *testing.T, program string) {
	const limit, ample = "16777216\n", "9223372036854771712\n"
	for _, container := range []struct {
		groups string
		files  map[string]string
	}{
		{"0::/\n", map[string]string{"memory.max": limit}},
		{"0::/a/b\n", map[string]string{"a/memory.max": "max\n", "a/b/memory.max": limit}},
		{"0::/a/b\n", map[string]string{"a/memory.max": limit, "a/b/memory.max": "max\n", "c/memory.max": "4096\n"}},
		{"5:cpu:/c\n4:cpuset,memory:/a:1/b\n0::/\n", map[string]string{
			"memory/memory.limit_in_bytes": ample, "memory/a:1/memory.limit_in_bytes": limit, "memory/c/memory.limit_in_bytes": "4096\n",
		}},
		{"4:memory:/known/only/outside\n", map[string]string{"memory/memory.limit_in_bytes": limit}},
	} {
		folder := t.TempDir()
		container.files["../../../proc/self/cgroup"] = container.groups
		for name, text := range container.files {
			path := filepath.Join(folder, "sys/fs/cgroup", name)
			if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		expectScript(t, folder, program, `"$0" list 11`, finished)
		expectScript(t, folder, program, `"$0" list 17`, "started\n"+outOfMemory(14<<20))
		expectScript(t, folder, program, `"$0" @basalt max-heap 1g -- stack 17`, "started\n"+outOfMemory(14<<20))
	}
}

func testEnds(t *testing.T, program string) {
	const lost, shellsRemark = "Output was lost: cannot write to descriptor 1: ", `(?:[A-Z][^\n]*\n)?`
	for script, pattern := range map[string]string{
		`"$0" short >/dev/full; echo $?`:                      lost + "No space left on device.\n1\n",
		`"$0" short >&-; echo $?`:                             lost + "Bad file descriptor.\n1\n",
		`"$0" forever >/dev/full; echo $?`:                    `unhandled exception: Io: output .*\[nospc\]\n1\n`,
		`"$0" own-writer; echo $?`:                            `Output was lost: Io: flushOut "own" failed with Fail: refused\n1\n`,
		`("$0" forever; echo $? >&2) | true`:                  "141\n",
		`trap '' PIPE; ("$0" forever; echo $? >&2) | true`:    `unhandled exception: Io: output .*\[pipe\]\n1\n`,
		`ulimit -f 8; "$0" forever >big; echo $?`:             lost + "File too large.\n" + shellsRemark + "153\n",
		`"$0" null; echo $?`:                                  `Segmentation fault at address 0x0\. Suspect C code.*\n139\n`,
		`"$0" abort; echo $?`:                                 shellsRemark + "134\n",
		`"$0" c-exit; echo $?`:                                "3\n",
		`"$0" @basalt max-heap 12m -- huge-frames; echo $?`:   outOfMemory(12<<20) + "1\n",
		`"$0" @basalt max-heap 1500m -- huge-frames; echo $?`: "0\n",
		`"$0" @basalt max-heap 1m -- flush-at-depth >out 2>err; echo $?
		 test $(wc -c <out) -ge $(sed 's/Out of.*//' err | tr -d '\n' | wc -c) && grep -c 'Out of memory' err`: "1\n1\n",
	} {
		expectScript(t, t.TempDir(), program, script+"; cat log", pattern+"kept\n")
	}
}

// Both pipes stall, so that alarms interrupt reads and cut writes short.
func testInterruptions(t *testing.T, program string) {
	for _, role := range []string{"copy-with-c-handler", "copy-with-ml-handler"} {
		script := `seq 200000 >in; (sleep 0.05; cat in) | "$0" ` + role + ` | (sleep 0.1; cat) | cmp - in; echo $?`
		expectScript(t, t.TempDir(), program, script, "0\n")
	}
}

func testStackIsNotExecutable(t *testing.T, program string) {
	file, err := elf.Open(program)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if !slices.ContainsFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_GNU_STACK && p.Flags&elf.PF_X == 0 }) {
		t.Error("the stack is executable")
	}
}
