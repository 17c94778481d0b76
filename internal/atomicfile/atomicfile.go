// Package atomicfile writes files that are whole or absent, never half-written.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// pending holds the temporary files that are being written, for Abandon.
var pending sync.Map

// Write replaces path with what write produces, if write succeeds. A device or
// a pipe cannot be replaced, and is written directly.
func Write(path string, write func(io.Writer) error) error {
	info, err := os.Stat(path)
	exists := err == nil
	if exists {
		// Renaming over a file ignores its mode, so opening it is what respects a read-only one.
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return errors.Join(write(file), file.Close())
		}
		file.Close()
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	temporary := filepath.Join(filepath.Dir(path), ".pleat-"+rand.Text())
	pending.Store(temporary, nil)
	defer pending.Delete(temporary)
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return rename(err, temporary, path)
	}
	defer os.Remove(temporary)
	if exists {
		_ = file.Chmod(info.Mode().Perm()) // some file systems have no modes
	}
	if err := write(file); err != nil {
		file.Close()
		return rename(err, temporary, path)
	}
	if err := file.Close(); err != nil {
		return rename(err, temporary, path)
	}
	return os.Rename(temporary, path)
}

// Check reports what would stop Write, so that long work need not be done in vain.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil // opening and closing a pipe would end its reader
	}
	stop := errors.New("it can be written")
	if err := Write(path, func(io.Writer) error { return stop }); !errors.Is(err, stop) {
		return err
	}
	return nil
}

// rename makes an error speak of the file that the user asked for.
func rename(err error, temporary, path string) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok && pathError.Path == temporary {
		pathError.Op, pathError.Path = "cannot write", path
	}
	return err
}

// Abandon removes what is being written. Call it before exiting on a signal.
func Abandon() {
	for temporary := range pending.Range {
		os.Remove(temporary.(string))
	}
}
