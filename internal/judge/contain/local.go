//go:build !js

package contain

// A program may leave anything in its folder: a link to the user's files, or a named pipe
// that nobody will ever open. So we reach the folder only through an os.Root, which follows
// no link out of it, write only files that we have just made, and read only plain ones.

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"example.com/queens/internal/judge/sandbox"
)

// programFolder is the scratch folder's name within the outer one, which is ours alone.
const programFolder = "work"

// A scratch is a temporary folder on this computer.
type scratch struct {
	options Options
	outer   string
	root    *os.Root
}

// Local returns this computer, with a new scratch folder.
func Local(options Options) (Machine, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err == nil {
		temp, err = filepath.EvalSymlinks(temp)
	}
	s := &scratch{options: options}
	if err == nil {
		s.outer, err = os.MkdirTemp(temp, "queens-judge-")
	}
	if err == nil {
		err = os.MkdirAll(s.Path("tmp"), 0o700)
	}
	if err == nil {
		s.root, err = os.OpenRoot(s.Path(""))
	}
	if err != nil {
		return nil, fmt.Errorf("making a scratch folder: %w", errors.Join(err, os.RemoveAll(s.outer)))
	}
	return s, nil
}

// FindTool looks for a program on PATH.
func FindTool(name string) (string, error) { return exec.LookPath(name) }

func (s *scratch) FindTool(name string) (string, error) { return FindTool(name) }

func (s *scratch) Confines() bool { return !s.options.NoSandbox && sandbox.Unavailable() == nil }

func (s *scratch) Path(name string) string { return filepath.Join(s.outer, programFolder, name) }

// create puts a new file in place of whatever had its name.
func (s *scratch) create(name string) (*os.File, error) {
	if err := errors.Join(s.root.MkdirAll(filepath.Dir(name), 0o700), s.root.RemoveAll(name)); err != nil {
		return nil, err
	}
	return s.root.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
}

func (s *scratch) Write(name, text string) error {
	file, err := s.create(name)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

func (s *scratch) Open(name string) (io.ReadCloser, error) {
	file, err := s.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, errors.Join(fmt.Errorf("%s is not a plain file", name), err, file.Close())
	}
	return file, nil
}

func (s *scratch) Close() (err error) {
	_ = s.root.Close() // nothing is written through it
	// The program may have made a folder read-only, and Windows is slow to release a killed one's files.
	for range 20 {
		if err = os.RemoveAll(s.outer); err == nil {
			return nil
		}
		_ = filepath.WalkDir(s.outer, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(path, 0o700) // the next attempt reports what is left
			}
			return nil
		})
		time.Sleep(50 * time.Millisecond)
	}
	return fmt.Errorf("removing the scratch folder: %w", err)
}

// TryRoom fails unless so many mebibytes can be written beside the scratch folders.
// Writing them also finds a quota, which asking the file system does not.
func TryRoom(mebibytes int) (err error) {
	file, err := os.CreateTemp("", "queens-judge-")
	if err != nil {
		return err
	}
	block := make([]byte, 1<<20)
	for i := 0; i < mebibytes && err == nil; i++ {
		_, err = file.Write(block)
	}
	return errors.Join(err, file.Close(), os.Remove(file.Name()))
}
