//go:build !js

package contain

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// A scratch is a temporary folder on this computer.
type scratch struct{ dir string }

// Local returns this computer, with a new scratch folder.
func Local() (Machine, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(temp, "queens-judge-")
	if err != nil {
		return nil, fmt.Errorf("making a scratch folder: %w", err)
	}
	s := &scratch{dir}
	if err := os.Mkdir(s.Path("tmp"), 0o700); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// FindTool looks for a program on PATH.
func FindTool(name string) (string, error) { return exec.LookPath(name) }

func (s *scratch) FindTool(name string) (string, error) { return FindTool(name) }

func (s *scratch) Path(name string) string { return filepath.Join(s.dir, name) }

func (s *scratch) Write(name, text string) error {
	if err := os.MkdirAll(filepath.Dir(s.Path(name)), 0o700); err != nil {
		return err
	}
	return os.WriteFile(s.Path(name), []byte(text), 0o600)
}

func (s *scratch) Open(name string) (io.ReadCloser, error) { return os.Open(s.Path(name)) }

func (s *scratch) Close() (err error) {
	// The program may have made a folder read-only, and Windows is slow to release a killed one's files.
	for range 20 {
		if err = os.RemoveAll(s.dir); err == nil {
			return nil
		}
		_ = filepath.WalkDir(s.dir, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = os.Chmod(path, 0o700) // the next attempt reports what is left
			}
			return nil
		})
		time.Sleep(50 * time.Millisecond)
	}
	return fmt.Errorf("removing the scratch folder: %w", err)
}
