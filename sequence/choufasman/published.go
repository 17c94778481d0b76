package choufasman

import "fmt"

// Published returns the model with the tables of 1974 (Biochemistry 13) or of
// 1978 (Advances in Enzymology 47). Both use the turn tables of 1978.
func Published(year int) (*Model, error) {
	table := table1978
	switch year {
	case 1978:
	case 1974:
		for i, p := range helixAndStrand1974 {
			table[i].Helix, table[i].Strand = p[0], p[1]
		}
	default:
		return nil, fmt.Errorf("there is no Chou-Fasman table of %d; use 1974 or 1978", year)
	}
	return &Model{table, publishedBendCutoff}, nil
}

const (
	// publishedBendCutoff is the product of bend frequencies that a turn must exceed.
	publishedBendCutoff = 7.5e-5
	// publishedTurnRate is the mean of table1978's bend frequencies over a
	// typical composition, which is the number of turns per residue.
	publishedTurnRate = 0.084
)

// table1978 agrees with AAindex CHOP780201, 780202, 780101 and 780212 to 780215.
var table1978 = Table{
	{1.42, 0.83, 0.66, [4]float64{0.060, 0.076, 0.035, 0.058}}, // A
	{0.98, 0.93, 0.95, [4]float64{0.070, 0.106, 0.099, 0.085}}, // R
	{0.67, 0.89, 1.56, [4]float64{0.161, 0.083, 0.191, 0.091}}, // N
	{1.01, 0.54, 1.46, [4]float64{0.147, 0.110, 0.179, 0.081}}, // D
	{0.70, 1.19, 1.19, [4]float64{0.149, 0.053, 0.117, 0.128}}, // C
	{1.11, 1.10, 0.98, [4]float64{0.074, 0.098, 0.037, 0.098}}, // Q
	{1.51, 0.37, 0.74, [4]float64{0.056, 0.060, 0.077, 0.064}}, // E
	{0.57, 0.75, 1.56, [4]float64{0.102, 0.085, 0.190, 0.152}}, // G
	{1.00, 0.87, 0.95, [4]float64{0.140, 0.047, 0.093, 0.054}}, // H
	{1.08, 1.60, 0.47, [4]float64{0.043, 0.034, 0.013, 0.056}}, // I
	{1.21, 1.30, 0.59, [4]float64{0.061, 0.025, 0.036, 0.070}}, // L
	{1.16, 0.74, 1.01, [4]float64{0.055, 0.115, 0.072, 0.095}}, // K
	{1.45, 1.05, 0.60, [4]float64{0.068, 0.082, 0.014, 0.055}}, // M
	{1.13, 1.38, 0.60, [4]float64{0.059, 0.041, 0.065, 0.065}}, // F
	{0.57, 0.55, 1.52, [4]float64{0.102, 0.301, 0.034, 0.068}}, // P
	{0.77, 0.75, 1.43, [4]float64{0.120, 0.139, 0.125, 0.106}}, // S
	{0.83, 1.19, 0.96, [4]float64{0.086, 0.108, 0.065, 0.079}}, // T
	{1.08, 1.37, 0.96, [4]float64{0.077, 0.013, 0.064, 0.167}}, // W
	{0.69, 1.47, 1.14, [4]float64{0.082, 0.065, 0.114, 0.125}}, // Y
	{1.06, 1.70, 0.50, [4]float64{0.062, 0.048, 0.028, 0.053}}, // V
}

var helixAndStrand1974 = [len(Table{})][2]float64{
	{1.45, 0.97}, // A
	{0.79, 0.90}, // R
	{0.73, 0.65}, // N
	{0.98, 0.80}, // D
	{0.77, 1.30}, // C
	{1.17, 1.23}, // Q
	{1.53, 0.26}, // E
	{0.53, 0.81}, // G
	{1.24, 0.71}, // H
	{1.00, 1.60}, // I
	{1.34, 1.22}, // L
	{1.07, 0.74}, // K
	{1.20, 1.67}, // M
	{1.12, 1.28}, // F
	{0.59, 0.62}, // P
	{0.79, 0.72}, // S
	{0.82, 1.20}, // T
	{1.14, 1.19}, // W
	{0.61, 1.29}, // Y
	{1.14, 1.65}, // V
}
