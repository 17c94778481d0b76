package cd

import (
	"fmt"
	"math"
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
