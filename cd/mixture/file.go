package mixture

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"pleat/cd"
	"pleat/internal/modelfile"
	"pleat/sequence/protein"
)

// Kind names this model in its file.
const Kind = "mixture"

type header struct {
	settings
	Calibrations []calibration
	Components   []componentHeader
}

type componentHeader struct {
	Unfolded       bool
	AmplitudeError float64
}

// MarshalBinary returns the model's file.
func (m *Model) MarshalBinary() ([]byte, error) {
	h := header{settings: m.settings}
	for _, calibrate := range m.calibrations {
		c, err := calibrate()
		if err != nil {
			return nil, err
		}
		h.Calibrations = append(h.Calibrations, c)
	}
	var means, covariances []float64
	for _, c := range m.components {
		h.Components = append(h.Components, componentHeader{c.unfolded, c.amplitudeError})
		means = append(means, c.mean...)
		raw := c.covariance.RawSymmetric()
		for i := range raw.N {
			covariances = append(covariances, raw.Data[i*raw.Stride+i:i*raw.Stride+raw.N]...)
		}
	}
	return modelfile.Encode(Kind, h, modelfile.Float64s("means", means), modelfile.Float64s("upper covariances", covariances))
}

// Decode reads what MarshalBinary wrote.
func Decode(data []byte) (*Model, error) {
	var h header
	file, err := modelfile.Decode(data, Kind, &h)
	if err != nil {
		return nil, err
	}
	if !cd.FarUV.Covers(h.Range) || !h.Range.Covers(cd.Required) || !(h.NoiseVariance > 0) ||
		h.Classes < len(protein.Summary) || h.Classes > len(protein.Classes) ||
		len(h.Calibrations) != len(cd.CalibrationRanges(h.Range)) ||
		!slices.ContainsFunc(h.Components, func(c componentHeader) bool { return !c.Unfolded }) {
		return nil, modelfile.Damagedf("impossible settings")
	}
	n := h.Range.Len() + classes
	means, err := file.Float64s("means", len(h.Components)*n)
	if err != nil {
		return nil, err
	}
	covariances, err := file.Float64s("upper covariances", len(h.Components)*n*(n+1)/2)
	if err != nil {
		return nil, err
	}
	m := &Model{settings: h.settings}
	for _, c := range h.Calibrations {
		m.calibrations = append(m.calibrations, func() (calibration, error) { return c, nil })
	}
	for k, c := range h.Components {
		square := make([]float64, n*n)
		for i := range n {
			covariances = covariances[copy(square[i*n+i:(i+1)*n], covariances):]
		}
		m.components = append(m.components, component{means[k*n : (k+1)*n], mat.NewSymDense(n, square), c.Unfolded, c.AmplitudeError})
	}
	return m, nil
}
