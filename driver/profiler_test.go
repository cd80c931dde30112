package driver

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// profiled is a folder in which programs are built, run and diagnosed.
type profiled struct {
	*testing.T
	folder, cache string
}

// run gives what a command prints, which must match a pattern. A failure's status counts as its last line.
func (p profiled) run(pattern string, command ...string) string {
	p.Helper()
	cmd := exec.Command(command[0], command[1:]...)
	if cmd.Dir = p.folder; command[0] == "basalt" {
		cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+p.cache)
	}
	bytes, err := cmd.CombinedOutput()
	output := string(bytes)
	if err != nil {
		output += err.Error()
	}
	if !regexp.MustCompile(pattern).MatchString(output) {
		p.Fatalf("%v printed no %s:\n%s", command, pattern, output)
	}
	return output
}

// build makes ./program.
func (p profiled) build(source string, flags ...string) {
	p.Helper()
	text, err := os.ReadFile(source)
	if err == nil {
		err = os.WriteFile(filepath.Join(p.folder, filepath.Base(source)), text, 0o666)
	}
	if err != nil {
		p.Fatal(err)
	}
	p.run("^$", append([]string{"basalt", "-check-ir", "-output", "program", filepath.Base(source)}, flags...)...)
}

// top is what "go tool pprof -top" printed.
type top struct {
	*testing.T
	text string
}

func (p profiled) pprof(args ...string) top {
	p.Helper()
	return top{p.T, p.run("flat%", append([]string{"go", "tool", "pprof", "-top", "-nodefraction=0"}, args...)...)}
}

// The columns of a top.
const (
	flat = iota
	flatPercent
	_
	cumulative
	cumulativePercent
	rowName
)

// between checks a figure of a row. A row that is missing counts as zero.
func (t top) between(name string, column int, least, most float64) {
	t.Helper()
	var got float64
	for line := range strings.Lines(t.text) {
		if fields := strings.Fields(strings.TrimSuffix(line, "(inline)\n")); len(fields) > rowName && strings.Join(fields[rowName:], " ") == name {
			got, _ = strconv.ParseFloat(strings.TrimRight(fields[column], "%Bms"), 64)
		}
	}
	if got < least || got > most {
		t.Errorf("%s has %v in column %d, not %v to %v:\n%s", name, got, column, least, most, t.text)
	}
}

func TestProfiles(t *testing.T) {
	cache := t.TempDir()
	for name, test := range map[string]func(profiled){
		"time": profileOfTime, "alloc": profileOfAllocation, "heap": profileOfLeak, "peak": profileOfLargeArray,
		"count": profileOfCalls, "system": profileAmidSignals, "packing": profileOfPackedLeak, "guide": followTuningGuide,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(profiled{t, t.TempDir(), cache})
		})
	}
}

func profileOfTime(p profiled) {
	p.build("testdata/profiler/hot.sml", "-profile", "time")
	p.run("unhandled exception: Fail: done\nexit status 1$", "./program")
	program := p.pprof("-tagfocus=phase=program", "-relative_percentages", "basalt.time.pprof")
	program.between("hot", cumulativePercent, 80, 100)
	program.between("mix", cumulativePercent, 50, 100)
	program.between("cold", cumulativePercent, 0, 10)
	p.pprof("basalt.time.pprof").between("(major collection)", flatPercent, 10, 50)
	p.run(`(?m)^ +\S+ +[1-9]\S+ +2:fun mix h`, "go", "tool", "pprof", "-list", "^mix$", "basalt.time.pprof")
	p.run(`collector took [1-4]\d\.\d%(?s:.*)function\n.* mix\n(?s:.*)function\n.* hot.sml:2 +mix`, "basalt", "prof", "basalt.time.pprof")
	p.run(`"name":"mix"`, "cat", "basalt.time.html")

	p.run(`no value "x"; it has samples, cpu`, "basalt", "prof", "-value", "x", "basalt.time.pprof")
	p.run("would overwrite the profile", "basalt", "prof", "-output", "basalt.time.pprof", "basalt.time.pprof")
	p.run("hot.sml is not a profile", "basalt", "prof", "hot.sml")
}

func profileOfAllocation(p profiled) {
	p.build("testdata/profiler/leak.sml", "-profile", "alloc")
	p.run(`^\d+\n$`, "env", "BASALT_PPROF=every one", "BASALT_PPROF_BYTES=1", "./program", "1000")
	p.pprof("-unit=B", "every one").between("remember", flat, 16000, 16000)
	p.pprof("-sample_index=alloc_objects", "every one").between("recent", cumulative, 4500, 4500)
	p.run(`^\d+\n$`, "./program", "1000000")
	sampled := p.pprof("-unit=B", "basalt.alloc.pprof")
	sampled.between("remember", flat, 13e6, 19e6)
	sampled.between("scratch", cumulativePercent, 70, 95)
	p.run(`function\n.* leak.sml:12 +grow +tree\n.* leak.sml:8 +recent +int32 list in List.tabulate\n`, "basalt", "prof", "basalt.alloc.pprof")
	p.run(`\$\(SML_LIB\).* List\.`, "basalt", "prof", "-library", "basalt.alloc.pprof")
	p.run(`^\d+\ncannot write the profile .*absent/p: No such file or directory\n$`, "env", "BASALT_PPROF=absent/p", "./program", "1")
}

func profileOfLeak(p profiled) {
	p.build("testdata/profiler/leak.sml", "-profile", "heap")
	p.run(`total bytes in regions: [1-9]`, "env", "BASALT_PPROF_BYTES=1", "./program", "@basalt", "gc-summary", "--", "50000")
	peak := p.pprof("-unit=B", "basalt.heap.pprof")
	peak.between("remember", flat, 0.75*16*50000, 16*50000)
	peak.between("recent", cumulative, 500*4.5*16-160, 500*4.5*16+160)
	peak.between("scratch", cumulative, 0, 50*16)
	last := p.pprof("-unit=B", "-sample_index=inuse_space", "basalt.heap.pprof")
	last.between("remember", flat, 0, 0)
	last.between("recent", cumulative, 500*4.5*16, 500*4.5*16)

	p.run("Out of memory", "./program", "@basalt", "max-heap", "16m", "--", "100000000")
	p.pprof("-tagleaf=type", "basalt.heap.pprof").between("log", flatPercent, 95, 100)
	p.run(`^Live at the peak: [\d.]+ MB\n(?s:.*)function\n.* leak.sml:7 +remember +log\n`, "basalt", "prof", "basalt.heap.pprof")
}

func profileOfPackedLeak(p profiled) {
	if err := os.WriteFile(filepath.Join(p.folder, "packing"), []byte("region_0: remember\nold: recent\n"), 0o666); err != nil {
		p.Fatal(err)
	}
	p.build("testdata/profiler/leak.sml", "-profile", "heap", "-packing", "packing")
	p.run(`^\d+\n$`, "env", "BASALT_PPROF_BYTES=1", "./program", "50000")
	p.pprof("-unit=B", "basalt.heap.pprof").between("remember", flat, 0.5*16*50000, 16*50000)
	p.pprof("-unit=B", "-sample_index=inuse_space", "basalt.heap.pprof").between("recent", cumulative, 500*4.5*16, 500*4.5*16)
}

func profileOfLargeArray(p profiled) {
	p.build("testdata/profiler/table.sml", "-profile", "heap")
	p.run("^$", "./program")
	p.pprof("-unit=B", "basalt.heap.pprof").between("table", cumulative, 8000008, 8000008)
}

func profileOfCalls(p profiled) {
	p.build("testdata/profiler/calls.sml", "-profile", "count", "-profile-branch", "true")
	p.run("^true 2847\n$", "./program")
	calls := p.pprof("basalt.count.pprof")
	for name, count := range map[string]float64{"loop": 1001, "add3": 1000, "once": 1000, "times": 10, "apart": 0} {
		calls.between(name, flat, count, count)
	}
	p.pprof("apart.pprof").between("apart", flat, 7, 7)
	p.run(`750 .* calls.sml:2 +once +false\n(?s:.*)250 .* calls.sml:2 +once +true\n`, "basalt", "prof", "-value", "branches", "basalt.count.pprof")

	p.build("testdata/profiler/calls.sml")
	p.run("^false 2847\n$", "./program")
	if text := p.run("", "cat", "program"); strings.Contains(text, "BASALT_PPROF") || strings.Contains(text, "rt_encode_profile") {
		p.Error("the profiler is linked unasked")
	}
}

func profileAmidSignals(p profiled) {
	p.build("testdata/profiler/system.sml", "-profile", "time")
	p.run("^hi 40 2000000\nsignal: terminated$", "./program")
	p.pprof("-unit=ms", "basalt.time.pprof").between("masked", cumulative, 20, 10000)
	p.pprof("-focus=shared library", "-ignore=workFor", "-relative_percentages", "basalt.time.pprof").between("square", cumulativePercent, 60, 100)
	children, _ := filepath.Glob(filepath.Join(p.folder, "basalt.time.pprof.*"))
	if len(children) != 1 {
		p.Fatalf("the child wrote %v", children)
	}
	child := p.pprof(children[0])
	child.between("workFor", cumulativePercent, 80, 100)
	child.between("masked", cumulative, 0, 0)
}

// followTuningGuide checks that each step of docs/tuning.md finds what the guide says.
func followTuningGuide(p profiled) {
	const slow, fast = "../docs/examples/knight-slow.sml", "../docs/examples/knight-fast.sml"
	p.build(slow, "-profile", "time")
	p.run("^94 moves\n$", "./program", "140")
	p.run(`function\n.* knight-slow.sml:10 `, "basalt", "prof", "basalt.time.pprof")
	p.build(slow, "-profile", "alloc", "-keep", "allocs")
	p.run(`knight-slow.sml:16:21 +heap +24 bytes .*\n +by List.@`, "cat", "program.allocs")
	p.run("^67 moves\n$", "./program", "100")
	p.run(`function\n.* knight-slow.sml:16 +search .* in List.@`, "basalt", "prof", "basalt.alloc.pprof")
	p.build(fast)
	p.run("^94 moves\n$", "./program", "140")
	p.run("^6 moves\n$", "./program", "8")
}
