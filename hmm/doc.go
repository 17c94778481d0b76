// Package hmm builds, trains and decodes sparse hidden Markov models of
// proteins whose states carry labels (Krogh 1994, 1997).
//
// A [Design], written in Go or read by [ReadDesign], lists states, modules and
// arcs. [Design.Build] checks it and gives an immutable [Model], which is safe
// for concurrent use. [Training.Fit] runs Baum-Welch from a model to a better one.
//
//	design := hmm.Design{
//		States:  []hmm.State{{Name: "loop", Label: 'i', Stop: true}},
//		Modules: []hmm.Module{{Name: "helix", Kind: hmm.Jumps, Label: 'M', Min: 15, Max: 35}},
//	}
//	design.Connect(hmm.Begin, "loop")
//	design.Connect("loop", "loop", "helix")
//	design.Connect("helix", "loop")
//	start, err := design.Build()
//	fitted, err := hmm.DefaultTraining().Fit(ctx, start, examples)
//	path, err := fitted.Model.Decode(hmm.Evidence{Residues: residues}, hmm.PosteriorViterbi)
//
// Every algorithm takes [Evidence]: the residues, optionally the labels allowed
// at each, and optionally emission scores from outside, such as a network's.
// To train on P(labels | sequence), call [Model.Expect] with the labels and
// weight 1, then without them and weight -1. The [Expectations] are then the
// gradient for the logarithms of the [Parameters] and for the outside scores.
//
// Logarithms are natural. Positions count from 0, but for those of a [Constraint].
package hmm
