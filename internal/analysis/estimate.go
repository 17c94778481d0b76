package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"pleat/cd"
	"pleat/cd/mixture"
)

// shippedMixture vets every spectrum, whichever method then reads it.
func shippedMixture() (*mixture.Model, error) { return embedded("mixture", mixture.Decode) }

// MethodEstimate is one method's answer for a spectrum.
type MethodEstimate struct {
	Method string `json:"method"`
	cd.Estimate
	NRMSD    float64      `json:"nrmsd"`
	Segments *cd.Segments `json:"segments_per_100_residues,omitempty"`
}

// Estimates is a spectrum and what each method makes of it.
type Estimates struct {
	Spectrum
	Methods []MethodEstimate `json:"estimates"`
	// Unfolded is the default model's probability that the protein mostly is.
	Unfolded float64  `json:"unfolded_probability"`
	Warnings []string `json:"warnings,omitempty"` // of the spectrum; each method has its own too
}

// Estimate prepares a sample and applies each model to it. A model that fails
// is left out and named in failures; err means that there is no result at all.
func (r Recipe) Estimate(sample Sample, models []Named[cd.Estimator]) (result Estimates, failures []error, err error) {
	if result.Spectrum, err = r.Prepare(sample); err != nil {
		return result, nil, err
	}
	shipped, err := shippedMixture()
	if err != nil {
		return result, nil, err
	}
	reading, err := result.vet(shipped)
	if err != nil {
		return result, nil, sample.locate(cmp.Or(result.Spike, err))
	}
	result.Unfolded, result.Warnings = reading.Unfolded, slices.Clone(result.Prepared.Warnings)
	if result.ShapeOnly {
		result.Warnings = append(result.Warnings, "with no --concentration, the estimate rests on the spectrum's shape alone and its intervals are wider")
	}
	for _, m := range models {
		estimate, err := reading.Estimate, error(nil)
		if m.Model != cd.Estimator(shipped) {
			estimate, err = result.estimate(m.Model)
		}
		if err != nil {
			failures = append(failures, sample.locate(fmt.Errorf("%s: %w", m.Name, err)))
			continue
		}
		estimate = estimate.WithScaleError(m.Model, result.Prepared.Spectrum, result.ConcentrationError)
		result.Methods = append(result.Methods, MethodEstimate{m.Name, estimate, result.Spectrum.Spectrum.NRMSD(estimate.Fit), estimate.Segments()})
	}
	if len(result.Methods) == 0 {
		return result, failures[1:], failures[0]
	}
	return result, failures, nil
}

func (s Spectrum) estimate(model cd.Estimator) (cd.Estimate, error) {
	if s.ShapeOnly {
		shapeReader, ok := model.(*mixture.Model)
		if !ok {
			return cd.Estimate{}, cd.ErrNoConcentration
		}
		reading, err := shapeReader.ReadShape(s.Spectrum)
		return reading.Estimate, err
	}
	return model.Predict(s.Spectrum)
}

// EstimateAll estimates the samples in parallel, and keeps their order. Those
// that fail are in failures; if all do, the last failure is err.
func (r Recipe) EstimateAll(ctx context.Context, samples []Sample, models []Named[cd.Estimator], threads int) (results []Estimates, failures []error, err error) {
	type outcome struct {
		result   Estimates
		failures []error
		err      error
	}
	err = InOrder(ctx, threads, Each(samples), func(s Sample) (o outcome) {
		o.result, o.failures, o.err = r.Estimate(s, models)
		return o
	}, func(o outcome) error {
		if failures = append(failures, o.failures...); o.err != nil {
			failures = append(failures, o.err)
		} else {
			results = append(results, o.result)
		}
		return nil
	})
	if err == nil {
		failures, err = lastIfNone(len(results), failures)
	}
	return results, failures, err
}

// lastIfNone makes the last failure of a batch with no results its error.
func lastIfNone(results int, failures []error) ([]error, error) {
	if last := len(failures) - 1; results == 0 && last >= 0 {
		return failures[:last], failures[last]
	}
	return failures, nil
}
