package profile

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"pleat/sequence/protein"
)

// extensions are those of the files that a Folder uses, the preferred first.
// Plain FASTA is last because a query is often kept beside its profile.
var extensions = []string{".pssm", ".a3m", ".sto", ".stk", ".stockholm", ".a2m", ".hhm", ".afa", ".aln", ".msa", ".fasta", ".fas", ".fa"}

// Folder finds each sequence's profile in a file named after its id, such as
// ID.pssm or ID.a3m.gz.
type Folder struct {
	files fs.FS
	name  string
	byID  map[string]string
}

// NewFolder lists the top level of files, which errors call name.
func NewFolder(files fs.FS, name string) (*Folder, error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f := &Folder{files, name, map[string]string{}}
	ranks := map[string]int{}
	for _, entry := range entries {
		unpacked := strings.TrimSuffix(entry.Name(), ".gz")
		extension := filepath.Ext(unpacked)
		id, rank := strings.TrimSuffix(unpacked, extension), slices.Index(extensions, strings.ToLower(extension))
		if best, seen := ranks[id]; rank >= 0 && !entry.IsDir() && (!seen || rank < best) {
			f.byID[id], ranks[id] = entry.Name(), rank
		}
	}
	if len(f.byID) == 0 {
		return nil, fmt.Errorf("%s: the folder holds no profile; name each after its sequence's id, ending in one of %s", name, strings.Join(extensions, " "))
	}
	return f, nil
}

var unsafeInFileNames = strings.NewReplacer("|", "_", "/", "_", ":", "_", `\`, "_")

// Profile implements Source. An id such as sp|P69905|HBA_HUMAN also finds
// sp_P69905_HBA_HUMAN and P69905.
func (f *Folder) Profile(seq protein.Sequence) (protein.Profile, error) {
	names := []string{seq.ID, unsafeInFileNames.Replace(seq.ID)}
	if parts := strings.Split(seq.ID, "|"); len(parts) == 3 {
		names = append(names, parts[1])
	}
	for _, id := range names {
		if file, ok := f.byID[id]; ok {
			return f.read(file, seq)
		}
	}
	return nil, fmt.Errorf("%s: there is no profile of %q; want a file such as %s.pssm or %[3]s.a3m", f.name, seq.ID, names[1])
}

func (f *Folder) read(file string, seq protein.Sequence) (protein.Profile, error) {
	r, err := f.files.Open(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.name, err)
	}
	defer r.Close()
	parsed, err := Read(r, filepath.Join(f.name, file))
	if err != nil {
		return nil, err
	}
	return parsed.Profile(seq)
}
