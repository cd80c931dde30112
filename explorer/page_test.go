package explorer_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"basalt/driver"
)

const example = "../docs/examples/tree.sml"

// build gives the output's path.
func build(t *testing.T, args ...string) string {
	t.Helper()
	output := filepath.Join(t.TempDir(), "program")
	var messages bytes.Buffer
	if status := driver.Main(append([]string{"-output", output}, args...), io.Discard, &messages); status != 0 {
		t.Fatalf("status %d: %s", status, &messages)
	}
	return output
}

func pageOf(t *testing.T, name, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return build(t, "-keep", "html", "-stop", "ll", file) + ".html"
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// wantSome checks that one of the selected elements has some text.
func (b tab) wantSome(selector, part string) {
	b.Helper()
	if texts := b.texts(selector); !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, part) }) {
		b.Errorf("no %s has %q: %q", selector, part, texts)
	}
}

func TestPage(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	program := build(t, "-no-cache", "-keep", "html", example)
	if !bytes.Equal(read(t, program), read(t, build(t, "-no-cache", example))) {
		t.Error("asking for the page changes the executable")
	}
	page, browser := program+".html", startBrowser(t)
	stages := []string{"coreml", "xml", "sxml", "ssa", "rssa", "ll", "s"}

	t.Run("a source line marks every stage, and the reverse", func(t *testing.T) {
		b := open(t, browser, page, "Tree.insert")
		b.openPanes(stages...)
		b.pointAt("#line-9", "")
		for i, code := range []string{"Node(", "Node (", "Node (", "new Node", "new Node", "store", "mov"} {
			b.wantSome("#pane-"+stages[i]+" .lit", code)
			if len(b.texts("#pane-"+stages[i]+" .linked:not(.lit)")) == 0 {
				t.Errorf("all of %s is marked", stages[i])
			}
		}
		b.wantSome("#pane-graph .lit text", "call")
		for stage, call := range map[string]string{"ssa": "call Tree.insert(left", "ll": "@ml.Tree.insert(", "s": "call"} {
			b.pointAt("#line-9", "")
			b.pointAt("#pane-"+stage+" .lit", call)
			b.want("#pane-source .lit", "          Node (insert (left, x), y, right)")
			if exact := evaluate[string](b, `[...CSS.highlights.get("exact")].join()`); exact != "insert (left, x)" {
				t.Errorf("the call in %s marks %q", stage, exact)
			}
		}
	})

	t.Run("copies and inlined code", func(t *testing.T) {
		b := open(t, browser, page, "Tree.fold")
		b.want("#pane-ssa h3", "Tree.fold, 1 of 2", "Tree.fold, 2 of 2")
		b.pointAt("#line-17", "")
		b.wantSome("#pane-ssa .body > div:nth-of-type(1) .lit", "call Tree.fold")
		b.wantSome("#pane-ssa .body > div:nth-of-type(2) .lit", "call Tree.fold")

		b = open(t, browser, page, "scramble")
		b.wantSome("#pane-ssa h3", "inside ")
		b.pointAt("#line-20", "")
		b.pointAt("#pane-ssa .lit", "7919")
		b.wantSome("#status", "inlined in scramble, inlined in build")
	})

	t.Run("graph, allocations and passes", func(t *testing.T) {
		b := open(t, browser, page, "Tree.insert")
		labels := evaluate[int](b, `[...document.querySelectorAll("#pane-ssa .line")].filter(e => /^(fun |b\d)/.test(e.textContent)).length`)
		if blocks, edges := len(b.texts("#pane-graph .block")), len(b.texts("#pane-graph .edge")); blocks != labels || edges < blocks-1 {
			t.Errorf("%d blocks and %d edges are drawn for %d labels", blocks, edges, labels)
		}
		b.wantSome("#line-9 + .allocation.heap summary", "heap 24 bytes")
		b.wantSome("#line-9 + .allocation.heap div", "tree.sml:")
		b.openPanes("passes")
		b.wantSome("#pane-passes tr", "closureconv")
		b.wantSome("#pane-passes tr", "statements in")
	})

	t.Run("keyboard and links", func(t *testing.T) {
		b := open(t, browser, page, "scramble")
		b.search("buil" + kb.Enter)
		b.awaitFunction("build")
		if fragment := evaluate[string](b, "location.hash"); fragment != "#build" {
			t.Errorf("the fragment is %s", fragment)
		}
		b.want("#callers a", "toplevel tree.sml:1", "build")
		b.do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowDown))
		b.wantSome("#pane-source .cursor", "| build (i, tree)")
		b.wantSome("#pane-ssa .lit", "Tree.insert")
		b.do(chromedp.KeyEvent(kb.ArrowRight))
		b.wantSome("#pane-ssa .cursor", "")
		b.do(chromedp.KeyEvent("2"))
		b.await(`document.querySelector("#pane-coreml .lit")`)
		b.do(chromedp.Click(chromedp.CSS(`#callees a[href="#Tree.insert"]`)))
		b.awaitFunction("Tree.insert")
		evaluate[bool](b, "history.back(), true")
		b.awaitFunction("build")
	})

	t.Run("keep-func", func(t *testing.T) {
		b := open(t, browser, build(t, "-keep", "html", "-keep-func", "insert", "-stop", "ssa", example)+".html", "")
		b.search("")
		b.want("#results [role=option]", "Tree.insert"+example+":6")
		b.want("#callers a", "Tree.insert")
		b.wantSome("#callers .faint", "build")
		b = open(t, browser, build(t, "-keep", "html", "-keep-func", "nothing", "-stop", "ssa", example)+".html", "")
		b.wantSome("#status", "matched none")
	})

	t.Run("text stays text", func(t *testing.T) {
		const markup = `"</script><img src=x onerror='document.title=1'><!--"`
		b := open(t, browser, pageOf(t, "<b>&.sml", "\ufeff(* é *)\r\nfun <#%> s = (* \xff\xc3 😀 *) print (concat [s, "+markup+"])\r\n"+
			"(*#line 90.1 \"other.sml\"*)\nval () = app <#%> (CommandLine.arguments ())"), "")
		b.awaitFunction("<#%>")
		b.want("#pane-source .line", "fun <#%> s = (* \ufffd\ufffd 😀 *) print (concat [s, "+markup+"])")
		b.wantSome("h1", "<b>&.sml:2")
		b.openPanes("xml")
		b.pointAt("#pane-xml .line", "concat")
		b.want("img")
		if exact := evaluate[string](b, `[...CSS.highlights.get("exact")].join()`); exact != "concat [s, "+markup+"]" {
			t.Errorf("the call marks %q", exact)
		}
		b.do(chromedp.Click(chromedp.CSS("#callees a")))
		b.await(`document.body.dataset.shown !== "<#%>"`)
		b.search("<#" + kb.Enter)
		b.awaitFunction("<#%>")
	})

	t.Run("namesakes and long functions", func(t *testing.T) {
		var text strings.Builder
		text.WriteString("fun f x = x + 1\nfun f n = let\n")
		for i := range 700 {
			fmt.Fprintf(&text, "val n = n + %d\n", i)
		}
		page := pageOf(t, "long.sml", text.String()+"in f n end\n")
		open(t, browser, page, "f").want("#pane-source .line", "fun f x = x + 1")
		b := open(t, browser, page, "f,2")
		b.want("#pane-source .more", "⋯ 102 more lines")
		b.do(chromedp.Click(chromedp.CSS("#pane-source .more")))
		b.await(`document.getElementById("line-703")`)
		open(t, browser, page, "g").wantSome("#status", "No function is called g")
	})
}
