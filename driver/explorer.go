package driver

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"basalt/explorer"
	"basalt/internal/origin"
	"basalt/llvmgen"
)

// pageReport is the name that -keep has for the explorer's page.
const pageReport = "html"

// mostAssembled is the most bytes of LLVM IR that are compiled a second time, for the page's assembly.
const mostAssembled = 8 << 20

// exploring is the state of -keep html.
type exploring struct {
	page   *explorer.Page  // nil unless it is asked for
	listed []llvmgen.Chunk // from RSSA until assembly
}

// explorePass notes a pass that has just run. The first starts the page.
func (c *compilation) explorePass(p *pass, took time.Duration) {
	if !c.keepReport[pageReport] || c.action == checkTypes || len(c.front.Files) == 0 {
		return
	}
	if c.page == nil {
		wanted := func(name string) bool { return c.keepFuncs == nil || c.keepsFunc(name) }
		c.page = explorer.New(filepath.Base(c.output), c.originsAt(p.gives), wanted)
	}
	c.page.AddPass(p.name, p.gives.String(), took, c.view(p.gives).size())
}

// exploreStage adds a stage that has had its last pass to the page.
func (c *compilation) exploreStage(s stage) error {
	if c.page == nil || s == controlFlow || s == executable {
		return nil
	}
	switch s {
	case llvmIR:
		texts := make([]explorer.Text, len(c.listed))
		for i, chunk := range c.listed {
			texts[i] = textOf(chunk)
		}
		c.page.AddStage(s.String(), "", texts...)
		return nil
	case assembly:
		return c.exploreAssembly()
	}
	var listing origin.Listing
	if err := c.view(s).print(&listing); err != nil {
		return err
	}
	text := explorer.Text{Bytes: listing.Bytes(), Marks: listing.Marks}
	switch s {
	case firstOrder:
		text.Program = c.ssa
	case represented:
		if text.Program = c.rssa.Program; c.lastStage >= llvmIR {
			c.listed = llvmgen.Emit(c.rssa, llvmgen.Options{Target: c.machine, Listed: true, MostEffort: c.level.effort, RuntimeOptions: c.runtimeOptions, Stress: c.checks.Stress})
		}
	}
	c.page.AddStage(s.String(), "", text)
	return nil
}

func textOf(chunk llvmgen.Chunk) explorer.Text {
	return explorer.Text{Bytes: chunk.Text, Marks: chunk.Marks}
}

// exploreAssembly compiles the chunks that hold the page's functions again, with their origins.
func (c *compilation) exploreAssembly() error {
	chunks := slices.DeleteFunc(c.listed, func(chunk llvmgen.Chunk) bool { return !c.page.Shows(textOf(chunk)) })
	c.listed = nil
	size := 0
	for _, chunk := range chunks {
		size += len(chunk.Text)
	}
	if size > mostAssembled {
		c.page.AddStage(assembly.String(), fmt.Sprintf("Left out, as it would take compiling %d MB of LLVM IR again. Name fewer functions with -keep-func to see it.", size>>20))
		return nil
	}
	texts := make([]explorer.Text, len(chunks))
	group, ctx := errgroup.WithContext(c.interrupted)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, chunk := range chunks {
		group.Go(func() (err error) {
			texts[i], err = explorer.Assemble(textOf(chunk), func(numbered []byte) ([]byte, error) {
				chunk.Text = numbered
				return c.started.Assembly(ctx, moduleOf(chunk))
			})
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	c.page.AddStage(assembly.String(), "", texts...)
	return nil
}

func (c *compilation) writePage() error {
	if c.page == nil {
		return nil
	}
	return c.write(c.output+"."+pageReport, 0o666, c.page.Write)
}
