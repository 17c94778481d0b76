package sets

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"pleat/cd"
	"pleat/sequence/protein"
)

// Set describes a public data set.
type Set struct {
	Name    string
	Task    string // the benchmark that it serves
	Summary string
	Credit  string
	Files   []string
}

// Licence says what the source of the set's files states.
func (s Set) Licence() string {
	for prefix, licence := range map[string]string{
		"cd/au/": "MIT", "cd/dichroweb/": "MIT",
		"sequence/upstream/CB513": "CC0-1.0", "sequence/upstream/TS115": "CC0-1.0",
		"sequence/upstream/pbc": "AFL-3.0; data CC-BY-4.0", "sequence/upstream/FLIP": "AFL-3.0",
		"sequence/upstream/LIFT": "GPL-2.0 (its repository)",
	} {
		if strings.HasPrefix(s.Files[0], prefix) {
			return licence
		}
	}
	return "none stated"
}

// entry is a set and the reader of its files, which come in the order of Files.
type entry[T any] struct {
	Set
	parse func(files [][]byte) ([]T, error)
}

// Catalogue lists every set.
func Catalogue() []Set {
	return slices.Concat(describe(referenceSets), describe(chainSets), describe(membraneSets), describe(classSets))
}

func describe[T any](entries []entry[T]) []Set {
	sets := make([]Set, len(entries))
	for i, e := range entries {
		sets[i] = e.Set
	}
	return sets
}

// load joins the sets or files that are named. A set's name wins over a file's;
// ./name means the file.
func load[T any](ctx context.Context, s Store, entries []entry[T], names []string, readOwn func(io.Reader, string) ([]T, error)) ([]T, error) {
	var all []T
	for _, name := range names {
		items, err := loadOne(ctx, s, entries, name, readOwn)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
	}
	return all, nil
}

func loadOne[T any](ctx context.Context, s Store, entries []entry[T], name string, readOwn func(io.Reader, string) ([]T, error)) ([]T, error) {
	var known []string
	for _, e := range entries {
		if known = append(known, e.Name); !strings.EqualFold(e.Name, name) {
			continue
		}
		files := make([][]byte, len(e.Files))
		for i, file := range e.Files {
			var err error
			if files[i], err = s.Read(ctx, file); err != nil {
				return nil, fmt.Errorf("data set %s: %w", e.Name, err)
			}
		}
		items, err := e.parse(files)
		if err != nil {
			return nil, fmt.Errorf("data set %s in %s: %w", e.Name, s.Dir, err)
		}
		return items, nil
	}
	file, err := s.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a file nor a data set for this task (%s)", name, strings.Join(known, ", "))
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return readOwn(file, name)
}

// References returns the CD references of the named sets or files.
func (s Store) References(ctx context.Context, names ...string) ([]cd.Reference, error) {
	return load(ctx, s, referenceSets, names, ReadReferences)
}

// Chains returns the labelled chains of the named sets or 3line files.
func (s Store) Chains(ctx context.Context, names ...string) ([]protein.Chain, error) {
	return load(ctx, s, chainSets, names, protein.ReadChains)
}

// Fetch makes sure that the store holds all that a set can need.
func (s Store) Fetch(ctx context.Context, set Set) error {
	for _, file := range set.Files {
		if _, err := s.Read(ctx, file); err != nil {
			return err
		}
	}
	if set.Task != "cd" {
		return nil
	}
	references, err := s.References(ctx, set.Name)
	if err != nil {
		return err
	}
	return s.AddSequences(ctx, references)
}
