package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/internal/input"
	"pleat/sequence/profile"
	"pleat/sequence/protein"
)

// fastaFiles reads the sequences of several files as one stream.
type fastaFiles struct {
	app           *app
	paths         []string
	forceProtein  bool
	hintAtProfile bool // the command has --profile, and it was not given
	opened        int  // files so far
	file          io.ReadCloser
	reader        *protein.FASTAReader
}

func (a *app) addFASTAFlags(cmd *cobra.Command) *fastaFiles {
	f := &fastaFiles{app: a}
	cmd.Flags().BoolVar(&f.forceProtein, "force-protein", false, "accept sequences that look like DNA, RNA or three-letter code")
	return f
}

// Read implements analysis.SequenceReader. Of several files, one that is missing
// or gives no record is reported like a bad record, and the others go on.
func (f *fastaFiles) Read() (protein.Sequence, error) {
	for f.reader == nil {
		if len(f.paths) == 0 {
			return protein.Sequence{}, io.EOF
		}
		f.opened++
		seq, err := f.readFirst()
		_, oneRecord := errors.AsType[*protein.RecordError](err)
		_, misused := errors.AsType[usageError](err)
		if err == nil || oneRecord || misused || f.opened+len(f.paths) == 1 {
			return seq, err
		}
		f.app.skip(err)
		f.close()
	}
	seq, err := f.reader.Read()
	if errors.Is(err, io.EOF) {
		f.close()
		return f.Read()
	}
	return seq, err
}

// readFirst opens the next file, and returns its first record.
func (f *fastaFiles) readFirst() (seq protein.Sequence, err error) {
	path := f.paths[0]
	f.paths = f.paths[1:]
	if f.file, err = f.app.open(path); err != nil {
		return seq, err
	}
	if err := f.start(f.file, displayName(path)); err != nil {
		return seq, err
	}
	return f.reader.Read()
}

// start readies the reader of a file, unless the file is a profile.
func (f *fastaFiles) start(r io.Reader, name string) error {
	reader, err := protein.NewFASTAReader(r, name)
	if err != nil {
		return err
	}
	switch format := profile.Recognise(reader.Start()); format {
	case "":
	case profile.A3M, profile.AlignedFASTA:
		if f.hintAtProfile {
			f.app.warn(fmt.Sprintf("%s is an alignment, and each row is predicted alone; to predict one sequence better from all of them, give it as FASTA and add --profile %[1]s", name))
		}
	default:
		return input.Errorf(name, 0, "the format is %s, not FASTA; give the sequence itself as FASTA, as in: pleat predict query.fasta --profile %s", format, name)
	}
	f.reader, reader.ForceProtein, reader.Warn = reader, f.forceProtein, f.app.warn
	return nil
}

func (f *fastaFiles) close() {
	if f.file != nil {
		f.file.Close()
	}
	f.file, f.reader = nil, nil
}

// proteinFlags name the one protein that is in a cuvette.
type proteinFlags struct {
	*fastaFiles
	path      string
	isComplex bool
}

func (a *app) addProteinFlags(cmd *cobra.Command, usage string) *proteinFlags {
	f := &proteinFlags{fastaFiles: a.addFASTAFlags(cmd)}
	cmd.Flags().StringVar(&f.path, "sequence", "", usage)
	cmd.Flags().BoolVar(&f.isComplex, "chains", false, "the sequences are the chains of one complex; repeat a record for each copy")
	return f
}

// chains returns the protein's chains, or none if --sequence was not given.
func (f *proteinFlags) chains() ([]protein.Sequence, error) {
	if f.path == "" {
		return nil, nil
	}
	f.paths = []string{f.path}
	return analysis.ReadProtein(f, displayName(f.path), f.isComplex)
}
