package toolchain

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"basalt/internal/cache"
)

func (t *Toolchain) runtimeFlags(sources string) []string {
	flags := []string{"-O2", "-fno-pic", "-ffunction-sections", "-fdata-sections", "-ffile-prefix-map=" + sources + "=runtime", "-c"}
	return append(flags, t.machineRuntimeFlags()...)
}

// runtimeObject gives the whole runtime as one object file, from the cache if it is there.
func (b *Build) runtimeObject(ctx context.Context) (string, error) {
	key, files, err := cache.TreeKey(b.Runtime, fmt.Appendln(nil, b.identity, b.runtimeFlags(""), b.Checks.compileFlags()))
	if err != nil {
		return "", err
	}
	cFiles := slices.DeleteFunc(files, func(name string) bool { return path.Ext(name) != ".c" })
	object := b.temporary("runtime.o")
	return object, b.Cache.Provide(key, object, func() error { return b.compileRuntime(ctx, cFiles, object) })
}

func (b *Build) compileRuntime(ctx context.Context, cFiles []string, whole string) error {
	if err := b.checkVersion(ctx); err != nil {
		return err
	}
	sources := b.temporary("runtime")
	if err := os.CopyFS(sources, b.Runtime); err != nil {
		return err
	}
	link := []string{"--ld-path=" + b.linker, "-r", "-nostdlib", "-o", whole}
	group, groupContext := newGroup(ctx)
	for _, name := range cFiles {
		source := filepath.Join(sources, name)
		link = append(link, source+".o")
		group.Go(func() error {
			_, err := b.run(groupContext, nil, slices.Concat(b.runtimeFlags(sources), b.Checks.compileFlags(), []string{source, "-o", source + ".o"})...)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return b.explainMissing(err)
	}
	_, err := b.run(ctx, nil, link...)
	return err
}
