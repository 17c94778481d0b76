// Package evaltest holds what the tests of the sequence methods share: the
// public data, simulated chains, and the checks that every model must pass.
package evaltest

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"pleat/sequence/protein"
)

// Path locates a file in the sequence folder of $PLEAT_DATA, and skips the
// test when that is unset.
func Path(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv("PLEAT_DATA")
	if root == "" {
		t.Skip("PLEAT_DATA is not set")
	}
	return filepath.Join(root, "sequence", name)
}

// File returns the contents of the file at Path.
func File(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Table returns the rows of a tab-separated file at Path, keyed by its header.
func Table(t testing.TB, name string) []map[string]string {
	t.Helper()
	lines := bytes.Split(bytes.TrimSpace(File(t, name)), []byte("\n"))
	header := bytes.Split(lines[0], []byte("\t"))
	rows := make([]map[string]string, len(lines)-1)
	for i, line := range lines[1:] {
		rows[i] = map[string]string{}
		for column, cell := range bytes.Split(line, []byte("\t")) {
			rows[i][string(header[column])] = string(cell)
		}
	}
	return rows
}

// Chains returns the chains of a 3line file at Path.
func Chains(t testing.TB, name string) []protein.Chain {
	t.Helper()
	chains, err := protein.ReadChains(bytes.NewReader(File(t, name)), name)
	if err != nil {
		t.Fatal(err)
	}
	return chains
}
