package analysis

import (
	"fmt"
	"reflect"
	"slices"

	"pleat/cd"
	"pleat/cd/instrument"
)

// WithBaselineColumn takes the buffer's scan from one column: of each of
// r.Baselines, or if there are none, of each file for itself. It returns the
// files without that column.
func (r Recipe) WithBaselineColumn(column string, files []cd.Measurement) (Recipe, []cd.Measurement, error) {
	sources := r.Baselines
	if r.ownBaselines = len(sources) == 0; r.ownBaselines {
		sources = files
	}
	r.Baselines = make([]cd.Measurement, len(sources))
	for i, m := range sources {
		var err error
		if r.Baselines[i], err = m.Select(column); err != nil {
			return r, nil, fmt.Errorf("--baseline-column: %w", err)
		}
	}
	if r.Column != "" { // which may count the columns as the file has them
		return r, files, nil
	}
	rest := slices.Clone(files)
	for i, m := range files {
		k, err := m.Find(column)
		// A sheet is known by its scans, since one file has many paths.
		if err != nil || !slices.ContainsFunc(r.Baselines, func(b cd.Measurement) bool { return reflect.DeepEqual(b.Samples[0], m.Samples[k]) }) {
			continue
		}
		if len(m.Samples) == 1 {
			return r, nil, fmt.Errorf("%s holds nothing but the baseline; give the sample's file, and this one as --baseline", m.File)
		}
		rest[i] = instrument.Without(m, k)
	}
	return r, rest, nil
}

// checkBaselines refuses a baseline that is more than one spectrum. With Average,
// columns are repeats, but not if only some are named as a buffer.
func (r Recipe) checkBaselines() error {
	for _, b := range r.Baselines {
		blank := slices.IndexFunc(b.Samples, isBlank)
		mixed := blank >= 0 && slices.ContainsFunc(b.Samples, func(s cd.Sample) bool { return !isBlank(s) })
		if len(b.Conditions) > 1 || len(b.Samples) > 1 && (!r.Average || mixed) {
			remedy := "name the buffer's with --baseline-column"
			if mixed {
				remedy += fmt.Sprintf(" %q", b.Samples[blank].Name)
			} else if len(b.Conditions) <= 1 {
				remedy += ", or if they are repeats, make one of them with `pleat cd convert --average`"
			}
			return fmt.Errorf("the baseline %s holds %s; %s", b.File, b.ListSamples(), remedy)
		}
	}
	return nil
}

func isBlank(s cd.Sample) bool { return instrument.NamesBlank(s.Name) }

// BlankWarnings names the columns that are called a buffer and are not treated as one.
func (r Recipe) BlankWarnings(files []cd.Measurement) (warnings []string) {
	for _, m := range files {
		chosen, err := m.Find(r.Column)
		for i, s := range m.Samples {
			fate := "is named like a buffer but is read as a sample"
			switch passedOver := r.Column != "" && i != chosen; {
			case !isBlank(s), r.Column != "" && err != nil, passedOver && len(r.Baselines) > 0:
				continue
			case passedOver:
				fate = "is not subtracted"
			}
			warnings = append(warnings, fmt.Sprintf("%s: the column %q %s; if it is the baseline, give --baseline-column %[2]q", m.File, s.Name, fate))
		}
	}
	return warnings
}

// baselineFor returns the mean baseline of a measurement, or nil if there is none.
func (r Recipe) baselineFor(m cd.Measurement) (*cd.Measurement, error) {
	var baselines []cd.Measurement
	for _, b := range r.Baselines {
		if r.ownBaselines && b.File != m.File && !slices.Contains(m.OtherFiles, b.File) {
			continue
		}
		// A baseline that states no unit was measured like its sample.
		if b.Unit == "" || b.UnitAssumed {
			b.Unit = m.Unit
		}
		if b.Axis == cd.Condition && m.Axis != cd.Wavelength {
			b.Axis = m.Axis
		}
		baselines = append(baselines, b)
	}
	if baselines == nil {
		return nil, nil
	}
	baseline, err := cd.Pool(baselines...)
	return &baseline, err
}
