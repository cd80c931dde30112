package llvmgen

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"basalt/internal/target"
	"basalt/rssa"
	"basalt/rssa/ir"
	"basalt/ssa/ssatest"
)

func clang(t *testing.T, dir string, args ...string) {
	t.Helper()
	command := exec.Command("clang-19", append([]string{"-fno-pic", "-Wno-override-module"}, args...)...)
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

// Each program in testdata prints, through putchar, what its first line says. They reach layouts and
// conventions that the optimizer seldom leaves in a program written in ML.
func TestProgramsRun(t *testing.T) {
	dir := t.TempDir()
	runtime, err := filepath.Abs("../runtime/c")
	if err != nil {
		t.Fatal(err)
	}
	sources, _ := filepath.Glob(filepath.Join(runtime, "*.c"))
	clang(t, dir, append([]string{"-c", "-ffunction-sections", "-fdata-sections"}, sources...)...)
	objects, _ := filepath.Glob(filepath.Join(dir, "*.o"))
	files, _ := filepath.Glob("testdata/*.ssa")
	for _, file := range files {
		for _, level := range []string{"-O0", "-O2"} {
			t.Run(filepath.Base(file)+level, func(t *testing.T) {
				text, err := os.ReadFile(file)
				if err != nil {
					t.Fatal(err)
				}
				p := rssa.Lower(ssatest.Parse(t, string(text)))
				rssa.InsertLimitChecks(p)
				rssa.InsertBarriers(p)
				rssa.InsertRoots(p)
				args := append([]string{level, "-no-pie", "--ld-path=ld.lld-19", "-Wl,--gc-sections", "-o", "program"}, objects...)
				for _, chunk := range Emit(p, Options{Target: target.Host(), MostEffort: Full, RuntimeOptions: []string{"nursery", "2k", "max-heap", "30m"}}) {
					if err := os.WriteFile(filepath.Join(dir, chunk.Name+".ll"), chunk.Text, 0o644); err != nil {
						t.Fatal(err)
					}
					args = append(args, chunk.Name+".ll")
				}
				clang(t, dir, args...)
				got, err := exec.Command(filepath.Join(dir, "program")).CombinedOutput()
				if want, _, _ := strings.Cut(string(text), "\n"); err != nil || "// prints "+string(got) != want {
					t.Errorf("got %q (%v); it %s", got, err, want[3:])
				}
			})
		}
	}
}

// The offsets and constants here must be those that the runtime is compiled with.
func TestAgreesWithRuntime(t *testing.T) {
	for _, m := range []target.Machine{target.AMD64Linux, target.ARM64Linux} {
		t.Run(m.String(), func(t *testing.T) { agreesWithRuntime(t, m) })
	}
}

func agreesWithRuntime(t *testing.T, m target.Machine) {
	facts := map[string]int{
		"BASALT_AREA_SHIFT": int(machineOf(m).areaShift), "BASALT_NURSERY_AREA": int(machineOf(m).nurseryArea), "BASALT_SLACK": ir.Slack,
		"SHAPE_PLAIN": shapePlain, "SHAPE_IMMEDIATE": shapeImmediate, "SHAPE_ARRAY": shapeArray,
		"SHAPE_VARIANTS": shapeVariants, "SHAPE_WEAK": shapeWeak, "SHAPE_STACK": shapeStack, "sizeof(Shape)": 24,
	}
	for name, offset := range map[string]threadField{
		"limit": threadLimit, "next": threadNext, "roots": threadRoots, "handler": threadHandler, "callee": threadCallee,
		"raised": threadRaised, "result": threadResult, "released": threadReleased, "epoch": threadEpoch,
		"on_stack": threadOnStack, "poll_limit": threadPollLimit,
	} {
		facts["offsetof(Thread, "+name+")"] = int(offset)
	}
	text := "#include \"basalt.h\"\n"
	for fact, want := range facts {
		text += fmt.Sprintf("_Static_assert(%s == %d, \"\");\n", fact, want)
	}
	file := filepath.Join(t.TempDir(), "facts.c")
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	clang(t, ".", "-fsyntax-only", "-ffreestanding", "--target="+m.Triple(), "-I../runtime/c", file)
}
