package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writing(text string, then func() error) func(io.Writer) error {
	return func(w io.Writer) error {
		if _, err := io.WriteString(w, text); err != nil || then == nil {
			return err
		}
		return then()
	}
}

func TestAFailedOrAbandonedWriteLeavesTheOldFileAlone(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	if err := Write(path, writing("old", nil)); err != nil {
		t.Fatal(err)
	}
	for _, stop := range []func() error{
		func() error { return errors.New("disk full") },
		func() error { Abandon(); return nil },
	} {
		err := Write(path, writing("half", stop))
		kept, _ := os.ReadFile(path)
		if entries, _ := os.ReadDir(dir); err == nil || string(kept) != "old" || len(entries) != 1 {
			t.Errorf("got error %v, content %q and %d files", err, kept, len(entries))
		}
	}
}

func TestWriteKeepsALinkAndTheMode(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	if err := Write(link, writing("new", nil)); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(target)
	if info, _ := os.Stat(target); string(content) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("the target holds %q with mode %v", content, info.Mode())
	}
}

func TestAReadOnlyFileIsNotReplaced(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may write to any file")
	}
	path := filepath.Join(t.TempDir(), "kept")
	if err := os.WriteFile(path, []byte("old"), 0o400); err != nil {
		t.Fatal(err)
	}
	err := Write(path, writing("new", nil))
	if kept, _ := os.ReadFile(path); !errors.Is(err, os.ErrPermission) || string(kept) != "old" {
		t.Errorf("got %v, and the file holds %q", err, kept)
	}
}

func TestErrorsNameTheUsersPath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "out")
	if err := Write(path, writing("", nil)); err == nil || !strings.Contains(err.Error(), "cannot write "+path) {
		t.Errorf("got %v", err)
	}
}
