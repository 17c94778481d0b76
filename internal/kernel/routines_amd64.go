//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func fastest() routines {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 {
		return portable
	}
	return routines{
		name:              "avx2",
		panels:            panelsAVX2,
		sparse:            sparseAVX2,
		addScaled:         addScaledAVX2,
		product:           productAVX2,
		gate:              gateAVX2,
		gateGradient:      gateGradientAVX2,
		normalise:         normaliseAVX2,
		normaliseGradient: normaliseGradientAVX2,
		filter:            filterAVX2,
		filterGradient:    filterGradientAVX2,
		scan:              scanAVX2,
		scanGradient:      scanGradientAVX2,
		scoreWindows:      scoreWindowsInLanes,
		scoreBands:        scoreBandsInLanes,
		spin:              spinAVX2,
		spinFlops:         12 * 8 * 2,
	}
}

func panelsAVX2(c, start, b Matrix, a []float32, rowStep, depthStep, panelStep int)
func sparseAVX2(c, start, a Matrix, b []float32)
func addScaledAVX2(dst, a, b Matrix, scale float32)
func productAVX2(dst, a, b Matrix)
func gateAVX2(y, value, gate Matrix)
func gateGradientAVX2(dValue, dGate, dy, value, gate Matrix)
func normaliseAVX2(y, x Matrix, scales []float32)
func normaliseGradientAVX2(dx, dy, y Matrix, scales []float32)
func filterAVX2(y, x, taps Matrix)
func filterGradientAVX2(dTaps, dy, x Matrix)
func scanAVX2(y, value, gate Matrix, reverse bool)
func scanGradientAVX2(dValue, dGate, dy, y, value, gate Matrix, reverse bool)
func spinAVX2(rounds int)
