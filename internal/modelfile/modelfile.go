// Package modelfile stores fitted models as safetensors files: named arrays,
// plus a kind, a format version, JSON settings and a checksum.
package modelfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"

	"github.com/nlpodyssey/safetensors"
)

// Version is the format that Encode writes. Raise it when the layout of any
// kind changes, and migrate older files in that kind's decoder.
const Version = 1

// ErrDamaged is wrapped by every error about a file's integrity.
var ErrDamaged = errors.New("damaged model file, or not a pleat model")

// Damagedf returns an error that wraps ErrDamaged.
func Damagedf(format string, args ...any) error {
	return fmt.Errorf("%w (%s)", ErrDamaged, fmt.Sprintf(format, args...))
}

// Encode returns a model file. The same arguments give the same bytes.
func Encode(kind string, settings any, arrays ...Array) ([]byte, error) {
	encoded, err := json.Marshal(settings)
	if err != nil {
		return nil, fmt.Errorf("encoding %s settings: %w", kind, err)
	}
	views := make(map[string]safetensors.TensorView, len(arrays))
	for _, a := range arrays {
		shape := []uint64{uint64(len(a.data)) / a.dtype.Size()}
		if views[a.name], err = safetensors.NewTensorView(a.dtype, shape, a.data); err != nil {
			return nil, err
		}
	}
	return safetensors.Serialize(views, map[string]string{
		"kind":     kind,
		"version":  strconv.Itoa(Version),
		"settings": string(encoded),
		"crc32":    checksum(string(encoded), views),
	})
}

// File holds the arrays of a decoded model file.
type File struct {
	arrays map[string]safetensors.TensorView
}

// KindOf returns the kind of model in data.
func KindOf(data []byte) (string, error) {
	header, err := readHeader(data)
	return header["kind"], err
}

// Decode checks that data is a whole model of the given kind, and unmarshals
// its settings into the value that settings points to, unless that is nil.
func Decode(data []byte, kind string, settings any) (*File, error) {
	header, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	if header["kind"] != kind {
		return nil, fmt.Errorf("this is a %q model, and a %q model is needed", header["kind"], kind)
	}
	tensors, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, Damagedf("%v", err)
	}
	file := &File{arrays: make(map[string]safetensors.TensorView, tensors.Len())}
	for _, t := range tensors.Tensors() {
		file.arrays[t.Name] = t.TensorView
	}
	if checksum(header["settings"], file.arrays) != header["crc32"] {
		return nil, Damagedf("wrong checksum")
	}
	if settings != nil {
		if err := json.Unmarshal([]byte(header["settings"]), settings); err != nil {
			return nil, Damagedf("%v", err)
		}
	}
	return file, nil
}

func readHeader(data []byte) (map[string]string, error) {
	_, metadata, err := safetensors.ReadMetadata(data)
	if err != nil {
		return nil, Damagedf("%v", err)
	}
	header := metadata.Metadata()
	version, err := strconv.Atoi(header["version"])
	if err != nil || version < 1 || header["kind"] == "" {
		return nil, Damagedf("no kind or format version")
	}
	if version > Version {
		return nil, fmt.Errorf("the model has format version %d and this pleat reads up to %d; upgrade pleat", version, Version)
	}
	return header, nil
}

func checksum(settings string, arrays map[string]safetensors.TensorView) string {
	sum := crc32.ChecksumIEEE([]byte(settings))
	for _, name := range slices.Sorted(maps.Keys(arrays)) {
		sum = crc32.Update(sum, crc32.IEEETable, []byte(name))
		sum = crc32.Update(sum, crc32.IEEETable, arrays[name].Data())
	}
	return strconv.FormatUint(uint64(sum), 16)
}

// Fingerprint identifies a model by its format version and checksum, as in 1-5d41402a.
func Fingerprint(data []byte) (string, error) {
	header, err := readHeader(data)
	return header["version"] + "-" + header["crc32"], err
}
