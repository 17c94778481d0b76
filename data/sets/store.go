// Package sets is the catalogue of public data sets: where each file is, how it
// is fetched and checked, and how it is read. Its loaders also take the paths
// of users' own files.
package sets

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"pleat/internal/atomicfile"
)

// Source is the pinned address of a file, and its hash.
type Source struct{ SHA256, URL string }

//go:embed files.tsv
var filesTSV string

// Sources returns the catalogue's files by their path in a data folder.
func Sources() map[string]Source {
	sources := map[string]Source{}
	_, rows, _ := strings.Cut(filesTSV, "\n")
	for row := range strings.Lines(rows) {
		cells := strings.Fields(row)
		sources[cells[0]] = Source{cells[1], cells[2]}
	}
	return sources
}

// Store is a folder of data files.
type Store struct {
	Dir string
	// Sources lets missing files be downloaded. With none, the store is only read.
	Sources map[string]Source
	// Downloading, if set, is told of each download as it starts.
	Downloading func(url string)
	// Open opens a user's own file.
	Open func(path string) (io.ReadCloser, error)
}

// DefaultStore returns the folder that $PLEAT_DATA names, which is never
// written to, or else a cache that fills on first use.
func DefaultStore() (Store, error) {
	store := Store{Dir: os.Getenv("PLEAT_DATA"), Open: func(path string) (io.ReadCloser, error) { return os.Open(path) }}
	if store.Dir != "" {
		return store, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return store, fmt.Errorf("there is no cache folder for data sets (%w); set PLEAT_DATA", err)
	}
	store.Dir, store.Sources = filepath.Join(cache, "pleat"), Sources()
	return store, nil
}

// Has reports whether all of a set's files are in the folder.
func (s Store) Has(set Set) bool {
	for _, file := range set.Files {
		if _, err := os.Stat(s.Path(file)); err != nil {
			return false
		}
	}
	return true
}

// Path returns where one of the catalogue's files is, or would be.
func (s Store) Path(file string) string { return filepath.Join(s.Dir, filepath.FromSlash(file)) }

// Read returns one of the catalogue's files. A cached copy that is missing or
// fails its hash is downloaded.
func (s Store) Read(ctx context.Context, file string) ([]byte, error) {
	data, err := os.ReadFile(s.Path(file))
	source, downloadable := s.Sources[file]
	switch {
	case err != nil && !downloadable:
		return nil, fmt.Errorf("%w; put the file there, or unset PLEAT_DATA to have it downloaded", err)
	case err == nil && (!downloadable || hash(data) == source.SHA256):
		return data, nil
	}
	if s.Downloading != nil {
		s.Downloading(source.URL)
	}
	if data, err = download(ctx, source); err != nil {
		return nil, fmt.Errorf("%w; to work offline, save %s as %s", err, source.URL, s.Path(file))
	}
	if err := os.MkdirAll(filepath.Dir(s.Path(file)), 0o777); err != nil {
		return nil, err
	}
	return data, atomicfile.Write(s.Path(file), func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func download(ctx context.Context, source Source) ([]byte, error) {
	const largest = 64 << 20
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, source.URL, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, fmt.Errorf("download failed: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("download failed: %s", response.Status)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, largest))
	if err != nil {
		return nil, fmt.Errorf("download failed: %w", err)
	}
	if got := hash(data); got != source.SHA256 {
		return nil, fmt.Errorf("the download has SHA-256 %s, not %s", got, source.SHA256)
	}
	return data, nil
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
