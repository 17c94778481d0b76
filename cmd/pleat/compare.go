package main

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"pleat/cd"
	"pleat/cd/mixture"
	"pleat/internal/analysis"
	"pleat/internal/report"
)

type compareCommand struct {
	*app
	files    []string
	spectrum *spectrumFlags
	protein  *proteinFlags
	methods  *methodFlags[cd.Reference, cd.Estimator]
	out      *output

	structurePath string
	structure     analysis.AssignOptions
}

func (a *app) newCompareCommand() *cobra.Command {
	c := &compareCommand{app: a}
	cmd := &cobra.Command{
		Use:   "compare --cd SPECTRUM --sequence FASTA [--structure FILE]",
		Short: "Compare a protein's CD spectrum with its sequence and structure",
		Long: `Estimate helix, sheet, turn and other from a CD spectrum and from the sequence,
with 95% intervals, and say whether they agree. If they do, combine them.

With --structure, also say whether the sample looks like that structure or model.
--sequence is then optional, but without it the construct is taken to be the file's.

The verdict always rests on the default CD method; --method shows others beside it.`,
		Example: `  pleat compare --cd sample.txt --baseline buffer.txt --concentration 0.2mg/ml --path-length 1mm --sequence protein.fasta
  pleat compare --cd spectrum.csv --units delta-epsilon --sequence protein.fasta -o report.html
  pleat compare --cd spectrum.csv --units delta-epsilon --structure model.cif`,
		Args: needs(0, 0, "the files after --cd, --sequence and --structure, one to a flag"),
		RunE: func(cmd *cobra.Command, _ []string) error { return c.run(cmd.Context()) },
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringArrayVar(&c.files, "cd", nil, "the spectrum's `FILE`; give the flag again for each repeat")
	c.protein = a.addProteinFlags(cmd, "the protein's FASTA `FILE`, tags included")
	cmd.Flags().StringVar(&c.structurePath, "structure", "", "a PDB or mmCIF `FILE` of the protein: a crystal structure or a predicted model")
	addStructureFlags(cmd, &c.structure)
	c.spectrum = a.addSpectrumFlags(cmd).withConcentrationError(cmd)
	c.methods = addMethodFlags(a, cmd, analysis.CDMethods, a.loadReferences)
	c.out = a.addOutput(cmd, report.HTML).withPlot(cmd, "the spectrum, the fractions and the predicted states")
	require(cmd, "cd")
	return cmd
}

func (c *compareCommand) run(ctx context.Context) error {
	switch {
	case c.structurePath == "" && c.protein.path == "":
		return usagef(`required flag "sequence" not set; give --sequence, --structure or both`)
	case c.structurePath == "" && (c.structure.Chains != nil || c.structure.Model != 0):
		return usagef("--structure-chain and --structure-model need --structure")
	}
	comparer, err := c.comparer(ctx)
	if err != nil {
		return err
	}
	witnesses, err := c.witnesses()
	if err != nil {
		return err
	}
	comparison, failures, err := comparer.Analyse(witnesses)
	if err != nil {
		return err
	}
	c.skip(failures...)
	c.warnOf(comparison.CD)
	c.warnAll(comparison.SequenceWarnings())
	if err := c.out.write(func(w io.Writer) error { return report.WriteComparison(w, c.out.format, comparison) }); err != nil {
		return err
	}
	if !isStdout(c.out.path) {
		c.note("%s: %s", comparison.Verdict, comparison.Sentence)
	}
	return c.out.plot(func() report.Figure { return report.ComparisonPanels(comparison) })
}

func (c *compareCommand) witnesses() (w analysis.Witnesses, err error) {
	samples, failures, err := c.spectrum.samples(c.files)
	if err := errors.Join(append(failures, err)...); err != nil {
		return w, err
	}
	sample, err := analysis.OneSample(samples)
	if err != nil {
		return w, err
	}
	w.Recipe, w.Sample = c.spectrum.recipe, &sample
	if w.Chains, err = c.protein.chains(); err != nil || c.structurePath == "" {
		return w, err
	}
	assigned, err := read(c.app, c.structurePath, c.structure.Read)
	w.Structure = &assigned
	return w, err
}

func (c *compareCommand) comparer(ctx context.Context) (analysis.Comparer, error) {
	models, err := c.methods.models(ctx)
	if err != nil {
		return analysis.Comparer{}, err
	}
	comparer, err := analysis.NewComparer()
	for _, m := range models {
		if own, ok := m.Model.(*mixture.Model); ok {
			comparer.CD = own
		} else {
			comparer.Others = append(comparer.Others, m)
		}
	}
	return comparer, err
}
