package main

import (
	"io"

	"github.com/spf13/cobra"

	"pleat/cd/svd"
	"pleat/internal/report"
)

func (a *app) newSimulateCommand() *cobra.Command {
	var (
		problem       string
		noise         float64
		rank, protein int
	)
	cmd := &cobra.Command{
		Use:   "simulate",
		Short: "Solve the test problems of the svd method's paper",
		Long: `Build twenty spectra from four known functions and known fractions, as Haner and
Mobley (2015) do, and recover both with the svd method. Add noise to see how
the singular values, the reciprocity and the fractions respond.`,
		Example: `  pleat cd simulate
  pleat cd simulate --problem independent --noise 0.5 --plot simulation.svg`,
		Args: needs(0, 0, "only flags, such as --problem independent"),
	}
	cmd.Flags().StringVar(&problem, "problem", string(svd.Harmonic), "harmonic (oscillator functions) or independent (Gaussian, sine and two Bessel functions)")
	cmd.Flags().Float64Var(&noise, "noise", 0, "standard deviation of the Gaussian noise on each point; the signal peaks near 10")
	cmd.Flags().IntVar(&rank, "rank", 4, "singular values to keep")
	cmd.Flags().IntVar(&protein, "protein", 5, "the virtual protein to fit, from 1 to 20")
	out := a.addOutput(cmd).withPlot(cmd, "the basis, the projectors, the fit and the singular values")
	cmd.RunE = func(*cobra.Command, []string) error {
		if _, proteins := svd.TableOne().Dims(); protein < 1 || protein > proteins {
			return usagef("--protein is %d; want 1 to %d", protein, proteins)
		}
		simulation, err := svd.Simulate(svd.Problem(problem), noise, rank, a.seed)
		if err != nil {
			return usageError{err}
		}
		if err := out.write(func(w io.Writer) error { return report.WriteSimulation(w, out.format, simulation, protein) }); err != nil {
			return err
		}
		return out.plot(func() report.Figure { return report.SimulationFigure(simulation, protein) })
	}
	return cmd
}
