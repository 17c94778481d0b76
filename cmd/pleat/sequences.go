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
	file         io.Closer
	reader       *protein.FASTAReader
}

func (a *app) addFASTAFlags(cmd *cobra.Command) *fastaFiles {
	f := &fastaFiles{app: a}
	cmd.Flags().BoolVar(&f.forceProtein, "force-protein", false, "accept sequences that look like DNA, RNA or three-letter code")
	return f
}

// Read implements analysis.SequenceReader.
func (f *fastaFiles) Read() (protein.Sequence, error) {
	for {
		if f.reader != nil {
			if seq, err := f.reader.Read(); !errors.Is(err, io.EOF) {
				return seq, err
			}
			f.file.Close()
		}
		if len(f.paths) == 0 {
			return protein.Sequence{}, io.EOF
		}
		file, err := f.app.open(f.paths[0])
		if err != nil {
			return protein.Sequence{}, err
		}
		if f.reader, err = protein.NewFASTAReader(file, displayName(f.paths[0])); err != nil {
			return protein.Sequence{}, err
		}
		f.reader.ForceProtein, f.reader.Warn = f.forceProtein, f.app.warn
		f.file, f.paths = file, f.paths[1:]
	}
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
