package classic

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"pleat/sequence/protein"
)

// solution is the answer from one subset of the references.
type solution struct {
	composition protein.Composition
	fit         []float64
}

func (s solution) helix() float64 { return s.composition.Of(protein.Helix) }

func mean(solutions []solution) solution {
	out := solution{fit: make([]float64, len(solutions[0].fit))}
	for _, s := range solutions {
		floats.AddScaled(out.composition[:], 1/float64(len(solutions)), s.composition[:])
		floats.AddScaled(out.fit, 1/float64(len(solutions)), s.fit)
	}
	return out
}

// The selection rules of Sreerama and Woody (2000).
const (
	sumLimit      = 0.05   // on |sum - 1|
	fractionLimit = -0.025 // on each fraction
	rmsdLimit     = 0.25   // Δε
	helixWindow   = 0.03   // on either side
	settledStep   = 0.0025 // RMS change of a guess that is self-consistent
)

// breach returns how many times the sum and fraction rules must be widened, by
// a fifth each time, before c passes them.
func breach(c protein.Composition) float64 {
	return math.Ceil(5 * max(0, sumError(c)/sumLimit-1, slices.Min(c[:])/fractionLimit-1))
}

func sumError(c protein.Composition) float64 { return math.Abs(floats.Sum(c[:]) - 1) }

func settled(before, after protein.Composition) bool {
	squares := 0.0
	for class := range before {
		step := after[class] - before[class]
		squares += step * step
	}
	return squares < settledStep*settledStep*float64(len(before))
}

// Johnson's (1999) limits between proteins of little, some, much and mostly helix.
const (
	someHelix   = 0.15
	muchHelix   = 0.25
	mostlyHelix = 0.65
)

// helixRule keeps the solutions whose helix is in keeping with johnson, that of
// Hennessey and Johnson's method. It is SELCON3's and CONTIN-LL's.
func helixRule(solutions []solution, johnson float64) []solution {
	helices := sortedHelices(solutions)
	var anchor float64
	switch {
	case johnson > mostlyHelix:
		return withHelix(solutions, mostlyHelix, math.Inf(1))
	case johnson >= muchHelix:
		anchor = helices[len(helices)-1]
	case johnson >= someHelix:
		anchor = stat.Mean(helices, nil)
	default:
		anchor = helices[0]
	}
	return nearHelix(solutions, (johnson+anchor)/2)
}

func sortedHelices(solutions []solution) []float64 {
	helices := make([]float64, len(solutions))
	for i, s := range solutions {
		helices[i] = s.helix()
	}
	slices.Sort(helices)
	return helices
}

func nearHelix(solutions []solution, centre float64) []solution {
	return withHelix(solutions, centre-helixWindow, centre+helixWindow)
}

func withHelix(solutions []solution, low, high float64) []solution {
	return slices.DeleteFunc(slices.Clone(solutions), func(s solution) bool { return s.helix() < low || s.helix() > high })
}
