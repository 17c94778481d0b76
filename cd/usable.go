package cd

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Cut says where the short-wave end of a spectrum was dropped, and why.
type Cut struct {
	Below  float64 `json:"below_nm"` // the shortest wavelength kept
	Reason string  `json:"reason"`
}

func (c Cut) String() string { return fmt.Sprintf("cut below %.4g nm: %s", c.Below, c.Reason) }

// voltageCut finds where the detector first passes its limit, coming from the
// long-wave end of an ascending trace. Beyond that too little light gets
// through, and the signal is flattened towards zero.
func voltageCut(t Trace, limit float64) *Cut {
	if limit == 0 {
		return nil
	}
	for i := len(t.Voltage) - 2; i >= 0; i-- {
		// A lone high reading is a glitch, unless it ends the scan.
		if t.X[i] <= float64(FarUV.High) && t.Voltage[i] > limit && (i == 0 || t.Voltage[i-1] > limit) {
			return &Cut{t.X[i+1], fmt.Sprintf("the detector voltage passes %g V", limit)}
		}
	}
	return nil
}

// ScatterCut finds where the standard error of the repeats, over 5 nm, has
// grown to a tenth of the signal at 210–230 nm and to six times its level there.
// Both traces ascend. It returns nil if that is nowhere.
func ScatterCut(mean, standardError Trace) *Cut {
	rms := func(t Trace, low, high float64) float64 {
		return Spectrum{Values: t.Between(low, high).Signal}.RMS()
	}
	limit := math.Max(rms(mean, 210, 230)/10, 6*rms(standardError, 210, 230))
	for i := len(standardError.X) - 2; i >= 0; i-- {
		if x := standardError.X[i]; x < 215 && standardError.Signal[i] > limit && rms(standardError, x-4, x) > limit {
			return &Cut{standardError.X[i+1], "the repeats scatter too widely"}
		}
	}
	return nil
}

// roughnessCut stands in for ScatterCut on a lone scan: fourth differences
// measure its noise. Being a guess, it always leaves the Required range.
func roughnessCut(t Trace) *Cut {
	s, err := t.Between(float64(kept.Low), float64(kept.High)).Spectrum()
	if err != nil || !s.Range().Covers(Range{Required.Low - 3, 230}) {
		return nil
	}
	var signal, noise Trace
	for nm := s.Range().Low + 2; nm <= s.High-2; nm++ {
		signal.X, signal.Signal = append(signal.X, float64(nm)), append(signal.Signal, s.At(nm))
		noise.Signal = append(noise.Signal, math.Abs(s.At(nm-2)-4*s.At(nm-1)+6*s.At(nm)-4*s.At(nm+1)+s.At(nm+2))/math.Sqrt(70))
	}
	noise.X = signal.X
	cut := ScatterCut(signal, noise)
	if cut == nil {
		return nil
	}
	return &Cut{min(cut.Below, float64(Required.Low)), "the signal jumps from point to point"}
}

// checkSpike names the point that stands furthest from both of its neighbours, if
// that is by more than the typical signal and by far more than the noise around it.
func checkSpike(t Trace) error {
	const reach, times = 8, 12 // points to either side, and multiples of their mean step
	y, spike, height := t.Signal, 0, 0.0
	for i := 1; i+1 < len(y); i++ {
		if h := max(y[i]-max(y[i-1], y[i+1]), min(y[i-1], y[i+1])-y[i]); h > height {
			spike, height = i, h
		}
	}
	if spike == 0 {
		return nil
	}
	others := slices.Delete(slices.Clone(y), spike, spike+1)
	near, steps := others[max(0, spike-reach):min(len(others), spike+reach)], 0.0
	for i := 1; i < len(near); i++ {
		steps += math.Abs(near[i]-near[i-1]) / float64(len(near)-1)
	}
	if height < max(Spectrum{Values: others}.RMS(), times*steps) {
		return nil
	}
	return fmt.Errorf("the point at %g nm is %.4g, between neighbours of %.4g and %.4g; if it is a spike or a typing error, delete it", t.X[spike], y[spike], y[spike-1], y[spike+1])
}

// checkRepeats refuses scans whose levels at 210–230 nm differ by far more than
// their noise, and by two fifths of the net signal: they are not of one solution.
func checkRepeats(scans []Trace, net Trace) error {
	low, high, noise := math.Inf(1), math.Inf(-1), 0.0
	for _, scan := range scans {
		band := scan.Between(210, 230).Signal
		if len(band) < 3 {
			return nil
		}
		steps := 0.0
		for i := 2; i < len(band); i++ {
			bend := band[i] - 2*band[i-1] + band[i-2]
			steps += bend * bend / 6
		}
		level := stat.Mean(band, nil)
		low, high, noise = min(low, level), max(high, level), max(noise, math.Sqrt(steps/float64(len(band)-2)))
	}
	if signal := (Spectrum{Values: net.Between(205, 235).Signal}).RMS(); high-low > max(0.4*signal, 4*noise) {
		return fmt.Errorf("the scans to be averaged run from %.3g to %.3g at 210-230 nm, so they are not repeats of one sample; give a buffer as --baseline, and other samples apart", low, high)
	}
	return nil
}
