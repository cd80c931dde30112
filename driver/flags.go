package driver

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"basalt/elaborate"
	"basalt/internal/spelling"
	"basalt/internal/tuning"
)

// flag is a row of the table of flags.
type flag struct {
	name    string
	operand string // empty if it takes none; two if it starts with TARGET
	help    string
	set     func(value string) error
}

// operandSeparator joins the two operands of a flag that has two. No argument can hold it.
const operandSeparator = "\x00"

// flags gives the table of flags, each of which sets a part of o.
func (o *options) flags() []flag {
	return []flag{
		{"-output", "FILE", "name the executable", store(&o.output)},
		{"-O0", "", "build fastest, for the edit-run loop", o.setLevel(0)},
		{"-O1", "", "optimize moderately", o.setLevel(1)},
		{"-O2", "", "optimize fully (the default)", o.setLevel(2)},
		{"-g", "", "add debug information, and backtraces to uncaught exceptions (as -O0 does)", func(string) error { return o.setDebug("true") }},
		{"-target", "NAME", "compile for x86_64-linux-gnu or aarch64-linux-gnu; the default is self", o.setTarget},
		{"-sysroot", "FOLDER", "find the target's headers and libraries there", store(&o.sysroot)},
		{"-static", "", "link an executable that needs no shared library", turnOn(&o.static)},
		{"-march", "NAME", "compile for this processor (native), or one that clang knows", store(&o.processor)},
		{"-profile", "KIND", "make the program write basalt.KIND.pprof: time, alloc, heap or count", o.setProfile},
		{"-profile-generate", "", "make the program add its counts to basalt.profile, or $BASALT_PROFILE", turnOn(&o.profileGenerate)},
		{"-profile-use", "FILE", "optimize by the counts in a profile", store(&o.profileUse)},
		{"-packing", "FILE", "group and place allocations as a file says; auto chooses, and writes OUTPUT.packing", store(&o.packing)},
		{"-j", "N", "use at most this many cores", number(&o.jobs)},
		{"-no-cache", "", "neither read nor write the program's objects in the cache", turnOn(&o.noCache)},
		{"-watch", "", "with check: check again whenever a source is saved", turnOn(&o.watch)},
		{"-color", "WHEN", "colour the messages: auto (on a terminal, unless NO_COLOR is set), always or never", oneOf(&o.color, "auto", "always", "never")},
		{"-diagnostics", "FORMAT", "write the messages as text, or as json for an editor", oneOf(&o.messageFormat, "text", "json")},
		{"-default-type", "TYPE", "choose int, word, real or char: int64, intinf, real32, ...", collect(&o.front.DefaultTypes)},
		{"-default-ann", "ANN", "set an ML Basis annotation for the whole program", collect(&o.front.DefaultAnnotations)},
		{"-disable-ann", "NAME", "ignore an annotation wherever it is written", collect(&o.front.DisabledAnnotations)},
		{"-mlb-path-var", "'NAME VALUE'", "define a path variable", o.setPathVar},
		{"-mlb-path-map", "FILE", "read path variables from a file", o.setPathMap},
		{"-runtime", "OPTIONS", "build run-time options into the executable", collectWords(&o.runtimeOptions)},
		{"-cc", "COMPILER", "use this clang; any other compiler gets only the .c and .s files", o.setCC},
		{"-cc-opt", "OPTIONS", "pass options to clang when it compiles a .c file", collectWords(&o.cFlags)},
		{"-as-opt", "OPTIONS", "pass options to clang when it assembles a .s file", collectWords(&o.asFlags)},
		{"-link-opt", "OPTIONS", "pass options to clang when it links", collectWords(&o.linkFlags)},
		{"-export-header", "FILE", "write a C header for what the program exports", store(&o.exportHeader)},

		{"-show-basis", "FILE", "write what the program binds, with types", store(&o.showBasis)},
		{"-show-def-use", "FILE", "write where each name is defined and used", store(&o.showDefUse)},
		{"-prefer-abs-paths", "BOOL", "name source files by their absolute paths", boolean(&o.absolutePaths)},
		{"-show", "WHAT", "print the path variables (path-map) or the annotations (anns)", o.setShow},

		{"-keep", "STAGE", "write OUTPUT.STAGE: " + strings.Join(append(stageNames(), reportNames()...), ", ") + " or all; or OUTPUT.N.s (g), OUTPUT.N.o (o)", o.setKeep},
		{"-stop", "STAGE", "end after a stage, type checking (tc), assembly (g) or objects (o), or list the files (f)", o.setStop},
		{"-list-passes", "", "list the passes in order", o.choose(listPasses)},
		{"-keep-pass", "REGEX", "write the program before and after each matching pass", pattern("-keep-pass", &o.keepPasses)},
		{"-keep-func", "REGEX", "write only the matching functions, for -keep and -keep-pass", o.setKeepFunc},
		{"-disable-pass", "REGEX", "skip the matching optional passes", pattern("-disable-pass", &o.switches)},
		{"-enable-pass", "REGEX", "run the matching passes that are disabled", pattern("-enable-pass", &o.switches)},
		{"-ssa-passes", "A,B,C", "run these optional SSA passes, in this order; or default, or minimal", o.setSSAPasses},
		{"-bisect", "N", "run only the first N optional passes, as -list-passes numbers them", number(&o.bisect)},
		{"-inline", "N", "set the size limit for inlining (default 130; 60 in a large program)", number(&o.inline)},
		{"-check-ir", "", "check the program's types after every pass", turnOn(&o.checkIR)},
		{"-stress", "", "make the program collect at every allocation, and verify its heap", turnOn(&o.checks.Stress)},
		{"-sanitize", "", "compile the runtime with the address and undefined-behaviour sanitizers", turnOn(&o.checks.Sanitize)},
		{"-verbose", "N", "1: time each stage; 2: each pass, with sizes; 3: show commands too", number(&o.verbosity)},
		{"-help", "", "print this text", o.choose(showHelp)},
		{"-version", "", "print the version", o.choose(showVersion)},
	}
}

func thresholdFlags(limits *tuning.Limits) (flags []flag) {
	for _, t := range limits.Table() {
		flags = append(flags, flag{t.Flag, "N", fmt.Sprintf("%s (default %d; %d to %d)", t.Meaning, t.Default, t.Least, t.Most), t.Set})
	}
	return flags
}

// takeFlag applies the flag that args starts with, and gives what follows it.
func (o *options) takeFlag(args []string) ([]string, error) {
	return takeFlag(slices.Concat(o.flags(), thresholdFlags(o.limits), o.mltonFlags(), idleFlags()), args)
}

func takeFlag(table []flag, args []string) ([]string, error) {
	name, args := args[0], args[1:]
	switch name {
	case "--help", "--version":
		name = name[1:]
	case "-h":
		name = "-help"
	}
	var names []string
	for _, f := range table {
		if f.name != name {
			names = append(names, f.name)
			continue
		}
		count := min(len(f.operand), 1)
		if strings.HasPrefix(f.operand, "TARGET ") {
			count = 2
		}
		if len(args) < count {
			return nil, fmt.Errorf("%s must be followed by %s", name, f.operand)
		}
		if err := f.set(strings.Join(args[:count], operandSeparator)); err != nil {
			return nil, fmt.Errorf("%s %q: %w", name, strings.Join(args[:count], " "), err)
		}
		return args[count:], nil
	}
	if nearest := spelling.Suggestion(name, names); nearest != "" {
		return nil, fmt.Errorf("unknown flag %s%s", name, nearest)
	}
	return nil, fmt.Errorf("unknown flag %s; see basalt -help", name)
}

func helpText() string {
	var text strings.Builder
	text.WriteString("basalt compiles Standard ML (a .sml or .mlb FILE) and OCaml (.ml files, or a folder) to native code.\nFILE may also be .ssa text.\n\n")
	lead := "usage:"
	for _, command := range commands() {
		say(&text, "%-6s basalt %-37s%s\n", lead, strings.TrimSpace(command.Name+" "+command.Operands), command.Help)
		lead = ""
	}
	text.WriteString("\nflags:\n")
	for _, f := range new(options).flags() {
		say(&text, "  %-28s%s\n", f.name+" "+f.operand, f.help)
	}
	text.WriteString("\nthresholds of the optimizer:\n")
	for _, f := range thresholdFlags(tuning.Defaults()) {
		say(&text, "  %-30s%s\n", f.name+" "+f.operand, f.help)
	}
	return text.String() + "\nMLton's other flags are accepted too; the manual says which have no effect.\n"
}

func store(place *string) func(string) error {
	return func(value string) error {
		if *place = value; value == "" {
			return errors.New("the name is empty")
		}
		return nil
	}
}

func turnOn(place *bool) func(string) error {
	return func(string) error {
		*place = true
		return nil
	}
}

func (o *options) setLevel(n int) func(string) error {
	return func(string) error {
		o.level = levels()[n]
		return nil
	}
}

func collect(list *[]string) func(string) error {
	return func(value string) error {
		*list = append(*list, value)
		return nil
	}
}

func collectWords(list *[]string) func(string) error {
	return func(value string) error {
		*list = append(*list, strings.Fields(value)...)
		return nil
	}
}

func number(place *int) func(string) error {
	return func(value string) error {
		n, err := strconv.ParseUint(value, 10, 30)
		if err != nil {
			return errors.New("expected a whole number below 2^30")
		}
		*place = int(n)
		return nil
	}
}

func boolean(place *bool) func(string) error {
	return func(value string) error {
		if *place = value == "true"; !*place && value != "false" {
			return errors.New("expected true or false")
		}
		return nil
	}
}

// pattern reads a regular expression that must match the whole name of a pass.
func pattern(flag string, list *[]passPattern) func(string) error {
	return func(value string) error {
		if _, err := regexp.Compile(value); err != nil {
			return err
		}
		names, err := regexp.Compile("^(?:" + value + ")$")
		*list = append(*list, passPattern{flag, value, names})
		return err
	}
}

func (o *options) choose(a action) func(string) error {
	return func(string) error {
		o.action = a
		return nil
	}
}

func (o *options) setPathVar(setting string) error {
	name, value, err := nameAndValue(setting)
	o.front.Paths = append(o.front.Paths, elaborate.PathSetting{Name: name, Value: value})
	return err
}

func (o *options) setPathMap(file string) error {
	o.front.Paths = append(o.front.Paths, elaborate.PathSetting{})
	return store(&o.front.Paths[len(o.front.Paths)-1].Map)(file)
}

// setCC takes a command, perhaps with options. Only a clang can compile LLVM IR.
func (o *options) setCC(command string) error {
	words := strings.Fields(command)
	switch {
	case len(words) == 0:
		return errors.New("the name is empty")
	case strings.Contains(filepath.Base(words[0]), "clang"):
		o.clang, o.otherCC, o.cFlags = words[0], nil, append(o.cFlags, words[1:]...)
	default:
		o.otherCC = words
	}
	return nil
}

func (o *options) setShow(what string) error {
	a, ok := map[string]action{"path-map": showPathMap, "anns": showAnnotations}[what]
	if o.action = a; !ok {
		return errors.New("expected path-map or anns")
	}
	return nil
}

func (o *options) setKeep(value string) error {
	if value = mltonKeep(value); value == "" {
		return nil
	}
	s, err := stageNamed(value, append(reportNames(), "g", "o", "all")...)
	o.keepAssembly, o.keepObjects = o.keepAssembly || value == "g", o.keepObjects || value == "o"
	for _, name := range reportNames() {
		o.keepReport[name] = o.keepReport[name] || value == name || value == "all" && name != pageReport
	}
	for kept := range executable {
		o.keep[kept] = o.keep[kept] || kept == s || value == "all"
	}
	return err
}

func (o *options) setStop(value string) (err error) {
	switch value {
	case "f":
		o.action = listFiles
	case "tc":
		o.action = checkTypes
	case "g":
		o.lastStage, o.keepAssembly = assembly, true
	case "o":
		o.lastStage, o.keepObjects = assembly, true
	default:
		o.lastStage, err = stageNamed(value, "tc", "f", "g", "o")
	}
	return err
}

// stageNamed finds a stage. It gives -1 for any of the other words that the flag takes.
func stageNamed(name string, others ...string) (stage, error) {
	names := stageNames()
	if !slices.Contains(names, name) && !slices.Contains(others, name) {
		return -1, fmt.Errorf("expected one of %s", strings.Join(append(names, others...), ", "))
	}
	return stage(slices.Index(names, name)), nil
}
