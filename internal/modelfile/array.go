package modelfile

import (
	"encoding/binary"
	"math"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"
)

// Array is a named, flat array on its way into a model file.
type Array struct {
	name  string
	dtype safetensors.DType
	data  []byte
}

// AnyLength asks a File for an array whatever its length.
const AnyLength = -1

var littleEndian = binary.LittleEndian

// Float32s stores values exactly.
func Float32s(name string, values []float32) Array {
	data := make([]byte, 0, 4*len(values))
	for _, v := range values {
		data = littleEndian.AppendUint32(data, math.Float32bits(v))
	}
	return Array{name, safetensors.F32, data}
}

// Float16s stores values in half precision. File.Float32s reads them back.
func Float16s(name string, values []float32) Array {
	data := make([]byte, 0, 2*len(values))
	for _, v := range values {
		data = littleEndian.AppendUint16(data, float16.Fromfloat32(v).Bits())
	}
	return Array{name, safetensors.F16, data}
}

// Float64s stores values exactly.
func Float64s(name string, values []float64) Array {
	data := make([]byte, 0, 8*len(values))
	for _, v := range values {
		data = littleEndian.AppendUint64(data, math.Float64bits(v))
	}
	return Array{name, safetensors.F64, data}
}

// Int16s stores values exactly.
func Int16s(name string, values []int16) Array {
	data := make([]byte, 0, 2*len(values))
	for _, v := range values {
		data = littleEndian.AppendUint16(data, uint16(v))
	}
	return Array{name, safetensors.I16, data}
}

// Bytes stores data as it is, such as another model file.
func Bytes(name string, data []byte) Array { return Array{name, safetensors.U8, data} }

// Float32s returns an array of n finite values stored by Float32s or Float16s.
func (f *File) Float32s(name string, n int) ([]float32, error) {
	dtype := safetensors.F32
	if f.arrays[name].DType() == safetensors.F16 {
		dtype = safetensors.F16
	}
	data, err := f.raw(name, dtype, n)
	if err != nil {
		return nil, err
	}
	values := make([]float32, len(data)/int(dtype.Size()))
	for i := range values {
		if dtype == safetensors.F16 {
			values[i] = float16.Frombits(littleEndian.Uint16(data[2*i:])).Float32()
		} else {
			values[i] = math.Float32frombits(littleEndian.Uint32(data[4*i:]))
		}
	}
	return values, checkFinite(name, values)
}

// Float64s returns an array of n finite values.
func (f *File) Float64s(name string, n int) ([]float64, error) {
	data, err := f.raw(name, safetensors.F64, n)
	if err != nil {
		return nil, err
	}
	values := make([]float64, len(data)/8)
	for i := range values {
		values[i] = math.Float64frombits(littleEndian.Uint64(data[8*i:]))
	}
	return values, checkFinite(name, values)
}

// Int16s returns an array of n values.
func (f *File) Int16s(name string, n int) ([]int16, error) {
	data, err := f.raw(name, safetensors.I16, n)
	if err != nil {
		return nil, err
	}
	values := make([]int16, len(data)/2)
	for i := range values {
		values[i] = int16(littleEndian.Uint16(data[2*i:]))
	}
	return values, nil
}

// Bytes returns an array stored by Bytes. It shares the decoded file's memory.
func (f *File) Bytes(name string) ([]byte, error) { return f.raw(name, safetensors.U8, AnyLength) }

func (f *File) raw(name string, dtype safetensors.DType, n int) ([]byte, error) {
	view, ok := f.arrays[name]
	if !ok || view.DType() != dtype {
		return nil, Damagedf("array %q is missing", name)
	}
	if got := len(view.Data()) / int(dtype.Size()); n != AnyLength && got != n {
		return nil, Damagedf("array %q has %d values, want %d", name, got, n)
	}
	return view.Data(), nil
}

func checkFinite[T float32 | float64](name string, values []T) error {
	for _, v := range values {
		if v*0 != 0 { // NaN or infinite
			return Damagedf("array %q holds %v", name, v)
		}
	}
	return nil
}
