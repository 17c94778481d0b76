package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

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
	var chains []protein.Sequence
	for residues := 0; ; {
		seq, err := f.Read()
		switch residues += len(seq.Residues); {
		case errors.Is(err, io.EOF):
			return chains, nil
		case err != nil:
			return nil, err
		case len(chains) > 0 && !f.isComplex:
			return nil, fmt.Errorf("%s has several sequences (%q, %q, ...); keep the one that was measured, or pass --chains if they form one complex", displayName(f.path), chains[0].ID, seq.ID)
		case residues > protein.MaxResidues:
			return nil, fmt.Errorf("%s: the chains have more than the limit of %d residues; list each different chain in proportion", displayName(f.path), protein.MaxResidues)
		}
		chains = append(chains, seq)
	}
}
