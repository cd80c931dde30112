// Package mlb reads ML Basis files, which say which source files make up a program and what each
// of them sees. It knows no source language. It imports elaborate/{annotation,modules,symbol}, the
// lexer of Standard ML for comments and strings, and internal/.
package mlb

import (
	"errors"
	"io/fs"
	"slices"

	"basalt/elaborate/annotation"
	"basalt/internal/diag"
	"basalt/internal/graph"
	"basalt/internal/limit"
	"basalt/internal/source"
)

// Config says how files are found and read.
type Config struct {
	Library     fs.FS
	PathVars    PathVars
	Annotations annotation.Set // with which each file outside the library starts
	Disabled    []string       // annotations that have no effect outside the library
	Extensions  []string       // of source files
}

// Project is a program's ML Basis files, read and linked, and the source files that they name.
type Project struct {
	Sources []*Source // a file is here once for each place that names it
	OnDisk  []string  // every file outside the library, in order of first use

	basis   *unit
	prelude *seqDec // what the files see without naming it
	root    *seqDec
}

// Source is a source file at one place in a project.
type Source struct {
	Index       int // in Project.Sources
	Annotations annotation.Set
	location    location
	named       source.Span
}

// Name gives the file's name, as messages show it.
func (s *Source) Name() string { return s.location.name }

// Read gives the file's text, or nil and an error. Sources may be read in parallel.
func (s *Source) Read() (*source.File, []diag.Diagnostic) { return s.location.read(s.named) }

// unit is an ML Basis file.
type unit struct {
	name    string
	vertex  int
	body    *seqDec
	imports map[int]source.Span // where it first names each other unit, by vertex
}

// group is the files of an on-demand library.
type group struct{ sources []*Source }

// forcedDec is declarations whose bindings count as used.
type forcedDec struct{ body *seqDec }

func (*forcedDec) isDec() {}
func (*Source) isDec()    {}
func (*unit) isDec()      {}
func (*group) isDec()     {}

type loader struct {
	Config
	project     *Project
	units       []*unit
	byIdentity  map[string]*unit
	listed      map[string]bool
	graph       *graph.Graph
	depth       int // of link
	tooDeep     bool
	diagnostics []diag.Diagnostic
}

// place is where a declaration stands.
type place struct {
	unit        *unit
	folder      string
	library     bool
	annotations annotation.Set
	group       *group // that is being collected, or nil
}

// Load reads the ML Basis files of a program that is made of some files, in order. It gives nil if
// any of the diagnostics is an error.
func Load(files []string, config Config) (*Project, []diag.Diagnostic) {
	l := &loader{Config: config, project: &Project{prelude: &seqDec{}, root: &seqDec{}}, byIdentity: map[string]*unit{}, listed: map[string]bool{}, graph: graph.New(0)}
	top := place{unit: l.newUnit("the command line"), folder: ".", annotations: config.Annotations}
	// Every program needs the library's operators and its last actions, whether or not it sees its names.
	basis := l.file(word{text: "$(SML_LIB)/basis/basis.mlb"}, top)
	l.project.basis, _ = basis.(*unit)
	if len(files) == 0 || source.Extension(files[0]) != ".mlb" {
		l.project.prelude.decs = []dec{l.file(word{text: "$(SML_LIB)/basis/default.mlb"}, top)}
	}
	if len(files) == 0 { // the program binds what the library does
		l.project.root = l.project.prelude
	}
	for _, name := range files {
		l.project.root.decs = append(l.project.root.decs, l.load(location{name: name}, source.Span{}, top))
	}
	if l.reportCycles(); diag.HasErrors(l.diagnostics) {
		return nil, l.diagnostics
	}
	return l.project, l.diagnostics
}

func (l *loader) errorf(span source.Span, format string, args ...any) {
	l.diagnostics = append(l.diagnostics, diag.Errorf(span, format, args...))
}

func (l *loader) newUnit(name string) *unit {
	u := &unit{name: name, vertex: l.graph.AddVertex(), imports: map[int]source.Span{}}
	l.units = append(l.units, u)
	return u
}

// link replaces the paths in some declarations by what they name.
func (l *loader) link(seq *seqDec, at place) {
	if l.depth == limit.BasisNesting {
		if !l.tooDeep {
			l.diagnostics, l.tooDeep = append(l.diagnostics, tooDeep(seq.span)), true
		}
		return
	}
	l.depth++
	defer func() { l.depth-- }()
	for i, d := range seq.decs {
		switch d := d.(type) {
		case *fileDec:
			seq.decs[i] = l.file(d.path, at)
		case *annDec:
			seq.decs[i] = l.annotated(d, at)
		case *localDec:
			l.link(d.hidden, at)
			l.link(d.body, at)
		case *bindDec:
			for _, basis := range d.bases {
				l.link(basis, at)
			}
		}
		_, isFile := d.(*fileDec)
		if _, isAnn := d.(*annDec); at.group != nil && !isFile && !isAnn {
			l.errorf(seq.span, "an on-demand library may hold only source files, folders and annotations")
		}
	}
}

func (l *loader) annotated(ann *annDec, at place) dec {
	var body dec = ann.body
	for _, written := range ann.annotations {
		name, _ := annotation.Split(written.text)
		if !at.library && slices.Contains(l.Disabled, name) {
			continue
		}
		if name == annotation.ForceUsed {
			body = &forcedDec{ann.body}
		}
		if err := at.annotations.Apply(written.text); errors.Is(err, annotation.ErrUnknown) {
			l.diagnostics = append(l.diagnostics, diag.Warningf(written.span, "%s", err))
		} else if err != nil {
			l.errorf(written.span, "%s", err)
		}
	}
	switch onDemand := at.annotations.Features.Has(annotation.OnDemand); {
	case onDemand && at.group == nil:
		at.group = &group{}
		l.link(ann.body, at)
		return at.group
	case !onDemand && at.group != nil:
		l.errorf(ann.annotations[0].span, "onDemand cannot be turned off inside an on-demand library")
	}
	l.link(ann.body, at)
	return body
}

func (l *loader) file(written word, at place) dec {
	room := limit.PathBytes
	expanded, err := l.PathVars.expand(written.text, nil, &room)
	if err != nil {
		l.errorf(written.span, "%s", err)
		return nil
	}
	return l.load(locate(expanded, at.folder, l.Library), written.span, at)
}

func (l *loader) load(file location, named source.Span, at place) dec {
	switch extension := source.Extension(file.name); {
	case slices.Contains(l.Extensions, extension):
		return l.source(file, named, at)
	case extension == ".mlb" && at.group == nil:
		u := l.unit(file, named)
		if !l.graph.HasEdge(at.unit.vertex, u.vertex) {
			l.graph.AddEdge(at.unit.vertex, u.vertex)
			at.unit.imports[u.vertex] = named
		}
		return u
	case extension == ".mlb":
		l.errorf(named, "an on-demand library cannot hold an ML Basis file")
	case at.group == nil:
		l.errorf(named, "%s is neither an ML Basis file nor a source file: its name must end in .mlb or one of %v", file.name, l.Extensions)
	default:
		files, err := file.list()
		if err != nil {
			l.errorf(named, "cannot read the folder %s: %s", file.name, reason(err))
		}
		for _, member := range files {
			l.source(member, named, at)
		}
	}
	return nil
}

func (l *loader) note(file location) {
	if file.library == nil && !l.listed[file.name] {
		l.listed[file.name] = true
		l.project.OnDisk = append(l.project.OnDisk, file.name)
	}
}

func (l *loader) source(file location, named source.Span, at place) *Source {
	l.note(file)
	s := &Source{Index: len(l.project.Sources), Annotations: at.annotations, location: file, named: named}
	if l.project.Sources = append(l.project.Sources, s); at.group != nil {
		s.Annotations.Features |= annotation.FFI | annotation.Prim
		at.group.sources = append(at.group.sources, s)
	} else {
		s.Annotations.Features &^= annotation.OnDemand
	}
	return s
}

func (l *loader) unit(file location, named source.Span) *unit {
	identity := file.identity()
	if u := l.byIdentity[identity]; u != nil {
		return u
	}
	l.note(file)
	u := l.newUnit(file.name)
	l.byIdentity[identity] = u
	text, diagnostics := file.read(named)
	if text != nil {
		u.body, diagnostics = parse(text)
	}
	if l.diagnostics = append(l.diagnostics, diagnostics...); u.body != nil {
		at := place{unit: u, folder: file.folder(), library: file.library != nil, annotations: l.Annotations}
		if at.library {
			at.annotations = annotation.Default()
			at.annotations.Features = annotation.FFI | annotation.Prim | annotation.DeadCode
		}
		l.link(u.body, at)
	}
	return u
}

func (l *loader) reportCycles() {
	for _, component := range l.graph.Components() {
		if !l.graph.IsCycle(component) {
			continue
		}
		// Follow imports within the component until a file comes round again.
		trail := []int{component[0]}
		for {
			successors := l.graph.Successors(trail[len(trail)-1])
			next := successors[slices.IndexFunc(successors, func(v int) bool { return slices.Contains(component, v) })]
			seen := slices.Index(trail, next)
			if trail = append(trail, next); seen >= 0 {
				trail = trail[seen:]
				break
			}
		}
		last := len(trail) - 2
		d := diag.Errorf(l.units[trail[last]].imports[trail[0]], "%s imports itself", l.units[trail[0]].name)
		for i, from := range trail[:last] {
			d = d.With(l.units[from].imports[trail[i+1]], "through %s", l.units[trail[i+1]].name)
		}
		l.diagnostics = append(l.diagnostics, d)
	}
}
