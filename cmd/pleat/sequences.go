package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

// fastaFiles reads the sequences of several files as one stream.
type fastaFiles struct {
	app          *app
	paths        []string
	forceProtein bool
	opened       int // files so far
	file         io.ReadCloser
	reader       *protein.FASTAReader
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
	if f.reader, err = protein.NewFASTAReader(f.file, displayName(path)); err != nil {
		return seq, err
	}
	f.reader.ForceProtein, f.reader.Warn = f.forceProtein, f.app.warn
	return f.reader.Read()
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
