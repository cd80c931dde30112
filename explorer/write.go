package explorer

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"slices"
	"strings"

	"basalt/internal/source"
)

//go:embed page
var assets embed.FS

// detailsPerPack is how many functions have their details compressed together.
const detailsPerPack = 32

// index is all that the page inflates when it opens.
type index struct {
	Files     []indexedFile     `json:"files"`
	Functions []indexedFunction `json:"functions"`
	Stages    []stage           `json:"stages"`
	Passes    []pass            `json:"passes"`
}

type indexedFile struct {
	Name    string `json:"name"`
	Library bool   `json:"library"`
	Pack    int    `json:"pack"` // of its bytes
}

type indexedFunction struct {
	Name  string `json:"name"`
	File  int    `json:"file"`
	Line  int    `json:"line"`
	Start int32  `json:"start"`
	End   int32  `json:"end"`
	Last  int    `json:"last"`
	Pack  int    `json:"pack"` // of its details, or -1 if the page does not show it
}

// pack compresses data, and spells it in characters that mean nothing to HTML. No text of the user's
// enters the page in any other way, but for the title.
func pack(write func(io.Writer) error) string {
	var text strings.Builder
	encoder := base64.NewEncoder(base64.StdEncoding, &text)
	compressor := gzip.NewWriter(encoder)
	if err := errors.Join(write(compressor), compressor.Close(), encoder.Close()); err != nil {
		panic(err) // a Builder cannot fail
	}
	return text.String()
}

func packJSON[T any](value T) string {
	return pack(func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	})
}

// Write writes the page.
func (p *Page) Write(w io.Writer) error {
	contents, packs := index{Stages: p.stages, Passes: p.passes}, slices.Clone(p.packs)
	for _, file := range p.files {
		contents.Files = append(contents.Files, indexedFile{Name: file.Name, Library: source.IsLibrary(file.Name), Pack: none})
	}
	var wanted []int
	line, counted := 1, int32(0)
	for id, f := range p.functions {
		if f.isTopLevel() { // the first of its file
			line, counted = 1, 0
		}
		text := p.files[f.file].Text
		line, counted = line+strings.Count(text[counted:f.span.Start], "\n"), f.span.Start
		contents.Functions = append(contents.Functions, indexedFunction{cmp.Or(f.name, "toplevel"), f.file, line, f.span.Start, f.span.End, f.last, none})
		if !f.wanted || f.Units == nil {
			continue
		}
		if wanted = append(wanted, id); contents.Files[f.file].Pack == none {
			contents.Files[f.file].Pack = len(packs)
			packs = append(packs, pack(func(w io.Writer) error { _, err := io.WriteString(w, text); return err }))
		}
	}
	for group := range slices.Chunk(wanted, detailsPerPack) {
		byID := map[int]details{}
		for _, id := range group {
			byID[id], contents.Functions[id].Pack = p.functions[id].details, len(packs)
		}
		packs = append(packs, packJSON(byID))
	}
	return render(w, p.title, append(packs, packJSON(contents)))
}

func render(w io.Writer, title string, packs []string) error {
	frame, err := template.ParseFS(assets, "page/page.html")
	read := func(names ...string) (text string) {
		for _, name := range names {
			content, failure := assets.ReadFile("page/" + name)
			text, err = text+string(content), errors.Join(err, failure)
		}
		return text
	}
	parts := struct {
		Title  string
		Style  template.CSS
		Script template.JS
		Packs  template.HTML
	}{
		strings.ToValidUTF8(title, "\ufffd"),
		template.CSS(read("page.css")),
		template.JS(read("data.js", "dom.js", "panes.js", "graph.js", "search.js", "main.js")),
		template.HTML(`<script type="text/plain" class="pack">` + strings.Join(packs, "</script>\n"+`<script type="text/plain" class="pack">`) + "</script>"),
	}
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	return errors.Join(frame.Execute(out, parts), out.Flush())
}
