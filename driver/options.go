package driver

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"basalt/driver/toolchain"
	"basalt/elaborate"
	"basalt/internal/source"
	"basalt/internal/spelling"
	"basalt/internal/target"
	"basalt/internal/tuning"
	"basalt/lib"
)

// action is what the command is asked to do.
type action uint8

const (
	compile action = iota
	compileAndRun
	checkTypes
	listFiles
	listPasses // this and the rest need no file
	showPathMap
	showAnnotations
	cleanCache
	examineTools
	showHelp
	showVersion
)

// options is a parsed command line.
type options struct {
	action      action
	front       elaborate.Options
	output      string
	extras      []string // C files, objects and libraries
	programArgs []string // for "basalt run"
	warnings    []string // about the command line

	exportHeader, showBasis, showDefUse string // files to write
	color, messageFormat                string
	absolutePaths                       bool

	keep                      [stageCount]bool
	keepReport                map[string]bool // by the names of reportNames
	keepAssembly, keepObjects bool            // a file for each chunk
	keepPasses                []passPattern
	switches                  []passPattern // from -disable-pass and -enable-pass; the last that matches wins
	ssaPasses                 []string      // nil for the pipeline's own order
	bisect                    int
	keepFuncs                 []*regexp.Regexp
	limits                    *tuning.Limits
	lastStage                 stage
	level                     level
	jobs                      int // 0 for every core
	noCache, watch            bool
	inline                    int
	checkIR                   bool
	verbosity                 int

	targetOptions
	processor       string // empty for any of the target's
	profile         profileKind
	profileGenerate bool
	profileUse      string
	debugOptions
	packing string // a file, or packingAuto

	clang          string
	otherCC        []string // a command that is not clang
	asFlags        []string
	cFlags         []string
	linkFlags      []string
	runtimeOptions []string
	checks         toolchain.Checks
}

// inlineBySize is options.inline when no flag sets it.
const inlineBySize = -1

// passPattern is a flag that names passes.
type passPattern struct {
	flag, text string
	names      *regexp.Regexp
}

// parseOptions gives options even with an error, since they say how to print it.
func parseOptions(args []string) (*options, error) {
	o := &options{lastStage: executable, level: levels()[2], inline: inlineBySize, bisect: noBisection, limits: tuning.Defaults(), keepReport: map[string]bool{}}
	o.front.Library, o.machine = lib.FS, target.Host()
	if len(args) > 0 && args[0] == "@MLton" { // options for the heap of MLton's own compiler
		end := slices.Index(args, "--")
		if end < 0 {
			return o, errors.New("@MLton has no closing --")
		}
		args = args[end+1:]
	}
	switch {
	case len(args) == 0:
		o.action = showVersion
	case args[0] == "run":
		o.action, args = compileAndRun, args[1:]
	case args[0] == "check":
		o.action, args = checkTypes, args[1:]
	case args[0] == "doctor":
		o.action, args = examineTools, args[1:]
	case args[0] == "clean":
		o.action, args = cleanCache, args[1:]
	}
	var first error
	for len(args) > 0 {
		var err error
		rest := args[1:]
		if strings.HasPrefix(args[0], "-") && !isInputFile(args[0]) {
			args, err = o.takeFlag(args)
		} else {
			args, err = args[1:], o.addFile(args[0])
		}
		if err != nil {
			first, args = cmp.Or(first, err), rest
		}
		if o.action == compileAndRun && len(o.front.Files) > 0 {
			o.programArgs, args = args, nil
		}
	}
	if first != nil {
		return o, first
	}
	return o, o.finish()
}

func isProgramText(name string) bool {
	return slices.Contains([]string{".sml", ".sig", ".fun", ".ML", ".mlb", ".ssa", ".ml", ".mli", ".mll", ".mly"}, source.Extension(name))
}

func isExtra(name string) bool {
	return slices.Contains([]string{".c", ".s", ".o", ".a", ".so"}, filepath.Ext(name))
}

// isInputFile tells a file whose name starts with a dash from a flag.
func isInputFile(name string) bool {
	if !isProgramText(name) && !isExtra(name) {
		return false
	}
	_, err := os.Stat(name)
	return err == nil
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func (o *options) addFile(name string) error {
	switch {
	case isProgramText(name), elaborate.IsOCaml(name):
		o.front.Files = append(o.front.Files, name)
	case isExtra(name):
		if name[0] == '-' || name[0] == '@' { // which clang would take for flags
			name = "./" + name
		}
		o.extras = append(o.extras, name)
	case isFolder(name):
		return fmt.Errorf("%q is a folder with no .ml file, not a .sml or .mlb file", name)
	default:
		return fmt.Errorf("%q is not a .sml, .mlb or .ml file%s", name, spelling.Suggestion(name, []string{"run", "check", "prof", "doctor", "clean", "-help", "-version"}))
	}
	return nil
}

func (o *options) finish() error {
	o.settleDebugging()
	if err := o.settleTarget(); err != nil {
		return err
	}
	switch {
	case o.action >= listPasses:
		return nil
	case len(o.front.Files) == 0 && (o.action != compile || len(o.extras) == 0):
		return errors.New("no .sml, .mlb or .ml file was given; see basalt -help")
	case o.watch && o.action != checkTypes:
		return errors.New("-watch goes with basalt check")
	case (o.showBasis != "" || o.showDefUse != "") && slices.ContainsFunc(o.front.Files, elaborate.IsOCaml):
		return errors.New("-show-basis and -show-def-use describe only Standard ML")
	case o.action == compileAndRun && o.lastStage != executable:
		return errors.New("-stop leaves nothing to run")
	}
	if first := slices.Concat(o.front.Files, o.extras)[0]; o.output == "" && isFolder(first) && !isProgramText(first) {
		folder, err := filepath.Abs(first)
		if err != nil {
			return err
		}
		o.output = filepath.Join(first, filepath.Base(folder))
	} else if o.output == "" {
		if o.output = strings.TrimSuffix(first, filepath.Ext(first)); len(o.front.Files) == 0 {
			o.output = chunkSuffix.ReplaceAllString(o.output, "")
		}
		if filepath.Base(first) == filepath.Ext(first) {
			return fmt.Errorf("%s gives no name for the output; use -output", first)
		}
	}
	for i := 0; o.absolutePaths && i < len(o.front.Files); i++ {
		var err error
		if o.front.Files[i], err = filepath.Abs(o.front.Files[i]); err != nil {
			return err
		}
	}
	return o.checkSSAInput()
}

// chunkSuffix is the number in the name of a file that -stop g or -stop o wrote.
var chunkSuffix = regexp.MustCompile(`\.\d+$`)

// enabled reports whether a pass is to run.
func (o *options) enabled(p *pass) bool {
	if p.need == pastBisection || o.hidesCalls(p) {
		return false
	}
	for _, pattern := range slices.Backward(o.switches) {
		if p.need != required && pattern.names.MatchString(p.name) {
			return pattern.flag == "-enable-pass"
		}
	}
	return p.need == required || p.need == chosen || p.need == optional && !slices.Contains(o.level.skipped, p.name)
}

// keeps reports whether -keep-pass names a pass.
func (o *options) keeps(name string) bool {
	return slices.ContainsFunc(o.keepPasses, func(p passPattern) bool { return p.names.MatchString(name) })
}
