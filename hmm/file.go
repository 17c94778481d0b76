package hmm

import "pleat/internal/modelfile"

// FileKind names an HMM in a model file.
const FileKind = "hmm"

// Encode returns a model file with the design and the exact parameters.
func (m *Model) Encode() ([]byte, error) {
	return modelfile.Encode(FileKind, m.design,
		modelfile.Float64s("arcs", m.parameters.Arcs), modelfile.Float64s("emissions", m.parameters.Emissions))
}

// Decode reads what Encode wrote.
func Decode(data []byte) (*Model, error) {
	var design Design
	file, err := modelfile.Decode(data, FileKind, &design)
	if err != nil {
		return nil, err
	}
	m, err := design.Build()
	if err != nil {
		return nil, modelfile.Damagedf("%v", err)
	}
	var p Parameters
	if p.Arcs, err = file.Float64s("arcs", len(m.parameters.Arcs)); err != nil {
		return nil, err
	}
	if p.Emissions, err = file.Float64s("emissions", len(m.parameters.Emissions)); err != nil {
		return nil, err
	}
	if m, err = m.With(p); err != nil {
		return nil, modelfile.Damagedf("%v", err)
	}
	return m, nil
}
