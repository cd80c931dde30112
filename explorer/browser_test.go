package explorer_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"
)

// tab is a page in a real browser.
type tab struct {
	*testing.T
	ctx context.Context
}

// startBrowser gives a browser that makes no use of the network, or skips the test.
func startBrowser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Geteuid() == 0)}
	for _, flag := range []string{"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stopWaiting := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(stopWaiting)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	tab{t, ctx}.do(chromedp.EmulateViewport(1400, 800))
	return ctx
}

// open loads a page afresh.
func open(t *testing.T, browser context.Context, file, fragment string) tab {
	b := tab{t, browser}
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate((&url.URL{Scheme: "file", Path: file, Fragment: fragment}).String()))
	b.await(`document.getElementById("status").textContent !== "Loading…"`)
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func evaluate[T any](b tab, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (b tab) await(condition string) {
	b.Helper()
	for deadline := time.Now().Add(20 * time.Second); !evaluate[bool](b, "Boolean("+condition+")"); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("never true: %s", condition)
		}
	}
}

func (b tab) awaitFunction(name string) {
	b.Helper()
	b.await(fmt.Sprintf("document.body.dataset.shown === %q", name))
}

// texts gives the text of each element that a selector matches.
func (b tab) texts(selector string) []string {
	b.Helper()
	return evaluate[[]string](b, fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent)", selector))
}

func (b tab) want(selector string, texts ...string) {
	b.Helper()
	if diff := cmp.Diff(append([]string{}, texts...), b.texts(selector)); diff != "" {
		b.Errorf("%s (-want +got):\n%s", selector, diff)
	}
}

// pointAt moves the mouse to the first element that matches a selector and has some text.
func (b tab) pointAt(selector, text string) {
	b.Helper()
	at := evaluate[[2]float64](b, fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "center", inline: "start"});
		const box = e.getBoundingClientRect();
		return [box.left + 20, box.top + 8];
	})([...document.querySelectorAll(%q)].find(e => e.textContent.includes(%q)))`, selector, text))
	b.do(chromedp.MouseEvent("mouseMoved", at[0], at[1]))
}

// search types into the search box. Unlike a keyboard, the driver types the slash even if the page takes the key.
func (b tab) search(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent("/" + kb.Backspace + keys))
}

// openPanes shows panes, and waits until they are drawn.
func (b tab) openPanes(names ...string) {
	b.Helper()
	for _, name := range names {
		if evaluate[bool](b, fmt.Sprintf(`document.getElementById("pane-%s").hidden`, name)) {
			b.do(chromedp.Click(chromedp.CSS("#toggle-" + name)))
		}
		b.await(fmt.Sprintf(`document.querySelector("#pane-%s .body > *")`, name))
	}
}
