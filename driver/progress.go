package driver

import (
	"io"
	"sync"
	"time"
)

const (
	progressDelay    = time.Second // a build shorter than this shows nothing
	progressInterval = 100 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// progress keeps one line on a terminal that says what a long build is doing. What is written
// through it goes above that line. A nil progress shows nothing.
type progress struct {
	mutex    sync.Mutex
	terminal io.Writer
	start    time.Time
	activity string
	shown    bool
	timer    *time.Timer // nil once stopped
}

// startProgress gives nil unless w is a terminal that can redraw a line.
func startProgress(w io.Writer) *progress {
	if !isTerminal(w) {
		return nil
	}
	return newProgress(w, progressDelay)
}

func newProgress(terminal io.Writer, delay time.Duration) *progress {
	p := &progress{terminal: terminal, start: time.Now()}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.timer = time.AfterFunc(delay, p.draw)
	return p
}

func (p *progress) draw() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.timer != nil {
		say(p.terminal, "%sbasalt: %s (%.0f s)", clearLine, p.activity, time.Since(p.start).Seconds())
		p.shown = true
		p.timer.Reset(progressInterval)
	}
}

func (p *progress) show(activity string) {
	if p != nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.activity = activity
	}
}

func (p *progress) erase() {
	if p.shown {
		say(p.terminal, clearLine)
		p.shown = false
	}
}

func (p *progress) Write(text []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(text) > 0 {
		p.erase()
	}
	return p.terminal.Write(text)
}

func (p *progress) stop() {
	if p != nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.timer.Stop()
		p.timer = nil
		p.erase()
	}
}
