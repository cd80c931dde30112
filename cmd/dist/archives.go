package main

import (
	"crypto/md5"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"

	"basalt/internal/atomicfile"
)

func (r *release) folderName() string { return "basalt-" + r.Version + "-linux-" + r.Arch }
func (r *release) debName() string    { return "basalt_" + r.Version + "_" + r.Arch + ".deb" }

// pack writes both packages. Their bytes depend on neither the user, the umask, the time nor the checkout's path.
func (r *release) pack(output string) error {
	files, err := r.contents()
	if err == nil {
		err = os.MkdirAll(output, 0o777)
	}
	if err != nil {
		return err
	}
	tarball := tree{}
	for name, content := range files {
		tarball[r.folderName()+"/"+name] = content
	}
	err = r.archive(tarball, filepath.Join(output, r.folderName()+".tar.gz"), func(staged, file string) []string {
		return []string{"tar", "--sort=name", "--format=gnu", "--owner=0", "--group=0", "--numeric-owner", "-I", "gzip -n", "-cf", file, "-C", staged, r.folderName()}
	})
	if err != nil {
		return err
	}
	deb, err := r.debTree(files)
	if err != nil {
		return err
	}
	return r.archive(deb, filepath.Join(output, r.debName()), func(staged, file string) []string {
		return []string{"dpkg-deb", "--root-owner-group", "-Zgzip", "-z6", "--build", staged, file}
	})
}

func (r *release) debTree(files tree) (deb tree, err error) {
	deb = tree{}
	kilobytes := 0
	for _, name := range slices.Sorted(maps.Keys(files)) {
		content := files[name]
		if name == zshPath {
			name = "share/zsh/vendor-completions/_basalt" // Debian's zsh looks here
		}
		deb["usr/"+name] = content
		deb["DEBIAN/md5sums"] = fmt.Appendf(deb["DEBIAN/md5sums"], "%x  usr/%s\n", md5.Sum(content), name)
		kilobytes += (len(content) + 1023) / 1024
	}
	deb["DEBIAN/control"], err = r.render("control", kilobytes)
	return deb, err
}

// archive lays the files out in a temporary folder, and runs the command that packs them.
func (r *release) archive(files tree, output string, command func(staged, file string) []string) (err error) {
	scratch, err := os.MkdirTemp("", "basalt-dist-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	staged, file := filepath.Join(scratch, "files"), filepath.Join(scratch, "archive")
	if err := r.stage(files, staged); err != nil {
		return err
	}
	words := command(staged, file)
	tool := exec.Command(words[0], words[1:]...)
	tool.Env = append(os.Environ(), fmt.Sprint("SOURCE_DATE_EPOCH=", r.Date.Unix()))
	if messages, err := tool.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot write %s: %w\n%s", output, err, messages)
	}
	packed, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return atomicfile.Write(output, 0o666, func(w io.Writer) error {
		_, err := w.Write(packed)
		return err
	})
}

func (r *release) stage(files tree, folder string) error {
	for name, content := range files {
		name = filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, content, 0o600)); err != nil {
			return err
		}
	}
	return filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		mode := fs.FileMode(0o644)
		if entry.IsDir() || path.Base(path.Dir(name)) == path.Dir(binaryPath) {
			mode = 0o755
		}
		return errors.Join(os.Chmod(name, mode), os.Chtimes(name, r.Date, r.Date))
	})
}
