package jury

import (
	"encoding"
	"errors"
	"strconv"

	"pleat/internal/modelfile"
	"pleat/sequence"
)

// Kind names juries in a model file.
const Kind = "jury"

func arrayName(member int) string { return "member" + strconv.Itoa(member+1) }

// MarshalBinary returns the model file, which holds those of the members.
func (m *Model) MarshalBinary() ([]byte, error) {
	arrays := make([]modelfile.Array, len(m.members))
	for i, member := range m.members {
		storable, ok := member.(encoding.BinaryMarshaler)
		if !ok {
			return nil, memberError(i, errors.New("it has no model file"))
		}
		data, err := storable.MarshalBinary()
		if err != nil {
			return nil, memberError(i, err)
		}
		arrays[i] = modelfile.Bytes(arrayName(i), data)
	}
	return modelfile.Encode(Kind, m.rule, arrays...)
}

// Decode reads a model file. A jury does not know the other methods, so
// decodeMember reads each member's file, whose kind modelfile.KindOf gives.
func Decode(data []byte, decodeMember func([]byte) (sequence.Predictor, error)) (*Model, error) {
	var rule Rule
	file, err := modelfile.Decode(data, Kind, &rule)
	if err != nil {
		return nil, err
	}
	if err := rule.check(len(rule.Weights)); err != nil {
		return nil, modelfile.Damagedf("%v", err)
	}
	members := make([]sequence.Predictor, len(rule.Weights))
	for i := range members {
		stored, err := file.Bytes(arrayName(i))
		if err != nil {
			return nil, err
		}
		if members[i], err = decodeMember(stored); err != nil {
			return nil, memberError(i, err)
		}
	}
	return New(rule, members...)
}
