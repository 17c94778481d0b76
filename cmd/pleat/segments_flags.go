package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"pleat/internal/analysis"
	"pleat/sequence/protein"
	"pleat/vsm"
	"pleat/vsm/segments"
)

const segmentsTogether = "vsm, lsa: fit the space to the references and the queries together"

// segmentTuningFlags are the settings of vsm and lsa. Only a benchmark takes lists.
type segmentTuningFlags struct {
	app       *app
	names     []string // of vocabularies
	ks, ranks []int
}

func (a *app) addSegmentTuningFlags(cmd *cobra.Command, lists bool) *segmentTuningFlags {
	f, several := &segmentTuningFlags{app: a}, ""
	if lists {
		several = "; several with commas"
	}
	cmd.Flags().StringSliceVar(&f.names, "vocabulary", nil, "vsm, lsa: the `WORDS`: aa (default), types, chem or a file"+several)
	addParsed(cmd, &f.ranks, "rank", "lsa: the `NUMBER` of latent dimensions (default 10, and 4 for types)"+several, countsUpTo(vsm.MaxWords))
	cmd.Flags().VarP(&parsedFlag{set: func(text string) (err error) {
		f.ks, err = countsUpTo(segments.MaxK)(text)
		return err
	}}, "k", "k", fmt.Sprintf("vsm, lsa: the `NUMBER` of neighbours that vote (default %d)%s", segments.DefaultK, several))
	return f
}

func addSegmentReductionFlag(cmd *cobra.Command, reduction *protein.Reduction) {
	addReductionFlag(cmd, reduction)
	cmd.Flag("reduction").Usage = "the `RULE` from eight states to three: casp (HG, EB; default), standard (HGI, EB), jpred (H, EB) or strict (H, E)"
}

func (f *segmentTuningFlags) vocabularies() (all []vsm.Vocabulary, err error) {
	for _, name := range f.names {
		v, ok := vsm.BuiltIn(name)
		if !ok {
			if v, err = read(f.app, name, vsm.ReadVocabulary); errors.Is(err, fs.ErrNotExist) {
				return nil, usagef("--vocabulary: %q is neither aa, types, chem nor a file", name)
			} else if err != nil {
				return nil, err
			}
		}
		all = append(all, v)
	}
	return all, nil
}

// first returns the one setting of each flag.
func (f *segmentTuningFlags) first() (t analysis.SegmentTuning, err error) {
	if max(len(f.names), len(f.ks), len(f.ranks)) > 1 {
		return t, usagef("only bench takes several values of --vocabulary, --rank or -k")
	}
	vocabularies, err := f.vocabularies()
	return analysis.SegmentTuning{Vocabulary: append(vocabularies, vsm.Vocabulary{})[0], K: append(f.ks, 0)[0], Rank: append(f.ranks, 0)[0]}, err
}

func wantsSegmentLibrary(cmd *cobra.Command) bool {
	return slices.ContainsFunc([]string{"vocabulary", "k", "together", "neighbours", "leave-segment-out"}, cmd.Flags().Changed)
}

// impliedSegmentMethods lets a flag of vsm or lsa choose its method.
func impliedSegmentMethods(cmd *cobra.Command, names []string) []string {
	switch {
	case names != nil:
		return names
	case cmd.Flags().Changed("rank"):
		return []string{analysis.SegmentsLSA}
	case wantsSegmentLibrary(cmd):
		return []string{analysis.SegmentsVSM}
	}
	return nil
}

// checkSegmentFlags refuses a flag that none of the methods reads.
func checkSegmentFlags(cmd *cobra.Command, methods []string) error {
	if cmd.Flags().Changed("rank") && !slices.Contains(methods, analysis.SegmentsLSA) {
		return usagef("--rank needs --method lsa")
	}
	if wantsSegmentLibrary(cmd) && !slices.ContainsFunc(methods, analysis.IsSegmentLibrary) {
		return usagef("%s has no vocabulary or neighbours; use --method vsm or lsa", strings.Join(methods, ", "))
	}
	return nil
}
