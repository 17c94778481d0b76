package modelfile

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
)

type settings struct{ Window int }

func sample(t testing.TB) []byte {
	data, err := Encode("toy", settings{17},
		Float32s("single", []float32{1.5, -2}), Float16s("half", []float32{0.25, 1000}),
		Float64s("double", []float64{math.Pi}), Int16s("short", []int16{-3, 4}), Bytes("raw", []byte("abc")))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRoundTrip(t *testing.T) {
	data := sample(t)
	var s settings
	file, err := Decode(data, "toy", &s)
	if err != nil {
		t.Fatal(err)
	}
	single, err1 := file.Float32s("single", 2)
	half, err2 := file.Float32s("half", AnyLength)
	double, err3 := file.Float64s("double", 1)
	short, err4 := file.Int16s("short", 2)
	raw, err5 := file.Bytes("raw")
	if err := errors.Join(err1, err2, err3, err4, err5); err != nil || s.Window != 17 || string(raw) != "abc" || double[0] != math.Pi ||
		!slices.Equal(single, []float32{1.5, -2}) || !slices.Equal(half, []float32{0.25, 1000}) || !slices.Equal(short, []int16{-3, 4}) {
		t.Errorf("got %v %v %v %v %v %q, %v", s, single, half, double, short, raw, err)
	}
	if !bytes.Equal(data, sample(t)) {
		t.Error("the same model gave other bytes")
	}
	if _, err := file.Float64s("double", 2); !errors.Is(err, ErrDamaged) {
		t.Errorf("a wrong length gave %v", err)
	}
}

func TestWrongKindAndNewerVersion(t *testing.T) {
	if _, err := Decode(sample(t), "gor", nil); err == nil || !strings.Contains(err.Error(), `this is a "toy" model`) {
		t.Errorf("got %v", err)
	}
	newer := bytes.Replace(sample(t), []byte(`"version":"1"`), []byte(`"version":"9"`), 1)
	if _, err := Decode(newer, "toy", nil); err == nil || !strings.Contains(err.Error(), "upgrade pleat") {
		t.Errorf("got %v", err)
	}
}

func TestEveryTruncationAndChangedValueIsCaught(t *testing.T) {
	data := sample(t)
	for n := range data {
		if _, err := Decode(data[:n], "toy", nil); !errors.Is(err, ErrDamaged) {
			t.Fatalf("the first %d bytes gave %v", n, err)
		}
	}
	const arrayBytes = 27
	for _, i := range []int{bytes.Index(data, []byte("17}")), len(data) - arrayBytes, len(data) - 1} {
		changed := slices.Clone(data)
		changed[i] ^= 2
		if _, err := Decode(changed, "toy", nil); !errors.Is(err, ErrDamaged) {
			t.Errorf("a change at byte %d gave %v", i, err)
		}
	}
}

func TestNaNIsDamage(t *testing.T) {
	data, _ := Encode("toy", nil, Float64s("a", []float64{math.NaN()}))
	file, err := Decode(data, "toy", nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := file.Float64s("a", 1); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := Decode(data, "toy", &settings{}); err == nil {
			if values, err := file.Float32s("single", 2); err == nil && len(values) != 2 {
				t.Errorf("got %d values", len(values))
			}
		}
	})
}
