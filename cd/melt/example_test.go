package melt_test

import (
	"fmt"
	"log"
	"math"

	"pleat/cd"
	"pleat/cd/melt"
)

func ExampleCurve_Fit() {
	const enthalpy, gasConstant, midpoint = 400.0, 8.314e-3, 60 + melt.ZeroCelsius // kJ/mol, kJ/mol/K, K
	curve := melt.Curve{Variable: cd.Temperature}
	for celsius := 20.0; celsius <= 95; celsius++ {
		k := math.Exp(enthalpy / gasConstant * (1/midpoint - 1/(celsius+melt.ZeroCelsius)))
		curve.X = append(curve.X, celsius)
		curve.Y = append(curve.Y, -20+15*k/(1+k)+0.05*math.Sin(celsius*celsius))
	}
	result, err := curve.Fit()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s, Tm %.0f °C\n", result.Finding, result.Transition.Midpoint.Value)
	// Output: two-state, Tm 60 °C
}
