package svd

import (
	"slices"
	"sync"

	"gonum.org/v1/gonum/mat"

	"pleat/cd"
	"pleat/internal/modelfile"
)

// Kind names this model in its file.
const Kind = "svd"

// MarshalBinary returns the model's file.
func (m *Model) MarshalBinary() ([]byte, error) {
	return modelfile.Encode(Kind, m.settings, modelfile.Float64s("axes", m.axes.RawMatrix().Data), modelfile.Float64s("means", m.means))
}

// Decode reads what MarshalBinary wrote.
func Decode(data []byte) (*Model, error) {
	m := &Model{analyses: new(sync.Map)}
	file, err := modelfile.Decode(data, Kind, &m.settings)
	if err != nil {
		return nil, err
	}
	s := m.settings
	if !cd.FarUV.Covers(s.Range) || !s.Range.Covers(cd.Required) || s.Proteins < 1 {
		return nil, modelfile.Damagedf("impossible settings")
	}
	for _, byRange := range s.HalfWidths {
		if len(byRange) != len(cd.CalibrationRanges(s.Range)) || slices.ContainsFunc(byRange, func(w []float64) bool { return len(w) != s.reported() }) {
			return nil, modelfile.Damagedf("incomplete intervals")
		}
	}
	rows := s.Range.Len() + len(s.Classes())
	axes, err := file.Float64s("axes", rows*min(rows, s.Proteins))
	if err != nil {
		return nil, err
	}
	m.axes = mat.NewDense(rows, len(axes)/rows, axes)
	if m.means, err = file.Float64s("means", rows); err != nil {
		return nil, err
	}
	return m, nil
}
