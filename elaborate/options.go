package elaborate

import (
	"io/fs"
	"regexp"
	"runtime"
	"strings"

	"basalt/elaborate/annotation"
	"basalt/elaborate/mlb"
	"basalt/elaborate/sml/check"
	"basalt/internal/diag"
	"basalt/internal/source"
)

// Options says what to elaborate, and how. Only Files and Library are required.
type Options struct {
	// Files are elaborated in order, each seeing what those before it bind. One whose name ends in
	// .mlb is an ML Basis file. If the first is not, $(SML_LIB)/basis/default.mlb comes before it.
	// OCaml files and folders are put in the order of their dependencies.
	Files []string
	// Library is $(SML_LIB), unless Paths define that.
	Library fs.FS
	// Paths define path variables. Later ones win.
	Paths []PathSetting
	// DefaultTypes holds each -default-type: intN, intinf, wordN, realN, char8 or widechar32.
	DefaultTypes []string
	// DefaultAnnotations holds each -default-ann, such as "nonexhaustiveMatch ignore".
	DefaultAnnotations []string
	// DisabledAnnotations holds each -disable-ann: the name of an annotation to ignore in files.
	DisabledAnnotations []string
	// Eager elaborates every declaration of the on-demand libraries, needed or not, to check them.
	Eager bool
	// Backtraces makes an uncaught exception say where it came from.
	Backtraces bool
}

var defaultTypePattern = regexp.MustCompile(`^(?:(int)(?:8|16|32|64|inf)|(word)(?:8|16|32|64)|(real)(?:32|64)|char8|widechar32)$`)

// PathSetting is a file of path variables, as -mlb-path-map names it, or else one, as -mlb-path-var gives it.
type PathSetting struct{ Map, Name, Value string }

// PathVars gives the path variables, with their values as written.
func (o Options) PathVars() (mlb.PathVars, []diag.Diagnostic) {
	defaults, diagnostics := o.defaultTypes()
	vars := mlb.PathVars{
		"SML_LIB": mlb.LibraryRoot, "TARGET": "self", "TARGET_ARCH": runtime.GOARCH, "TARGET_OS": runtime.GOOS,
		"OBJPTR_REP": "rep64", "SEQINDEX_INT": "int64", "DEFAULT_CHAR": "char8", "DEFAULT_WIDECHAR": "widechar32",
		"DEFAULT_INT": defaults["int"], "DEFAULT_WORD": defaults["word"], "DEFAULT_REAL": defaults["real"],
	}
	for _, setting := range o.Paths {
		if setting.Map != "" {
			diagnostics = append(diagnostics, vars.ReadMap(setting.Map)...)
		} else {
			vars[setting.Name] = setting.Value
		}
	}
	return vars, diagnostics
}

// Annotations lists the names of the ML Basis annotations.
func Annotations() []string { return annotation.Names() }

func (o Options) defaultTypes() (defaults map[string]string, diagnostics []diag.Diagnostic) {
	defaults = map[string]string{"int": "int32", "word": "word32", "real": "real64"}
	for _, name := range o.DefaultTypes {
		if class := defaultTypePattern.FindStringSubmatch(name); class != nil {
			defaults[class[1]+class[2]+class[3]] = name
		} else {
			diagnostics = append(diagnostics, diag.Errorf(source.Span{}, "-default-type %s: there is no such default type", name))
		}
	}
	return defaults, diagnostics
}

// load checks the options and reads the ML Basis files. The project is nil after an error.
func (o Options) load() (project *mlb.Project, settings check.Options, diagnostics []diag.Diagnostic) {
	defaults, _ := o.defaultTypes() // PathVars reports their errors
	settings = check.Options{Int: strings.Replace(defaults["int"], "inf", "Inf", 1), Word: defaults["word"], Real: defaults["real"], Eager: o.Eager}
	settings.Backtraces = o.Backtraces
	config := mlb.Config{
		Library: o.Library, Annotations: annotation.Default(), Disabled: o.DisabledAnnotations,
		Extensions: []string{".sml", ".sig", ".fun", ".ML"},
	}
	config.PathVars, diagnostics = o.PathVars()
	for _, text := range o.DefaultAnnotations {
		if err := config.Annotations.Apply(text); err != nil {
			diagnostics = append(diagnostics, diag.Errorf(source.Span{}, "-default-ann '%s': %s", text, err))
		}
	}
	config.Annotations.Features &^= annotation.OnDemand
	if diagnostics == nil {
		project, diagnostics = mlb.Load(o.Files, config)
	}
	return project, settings, diagnostics
}
