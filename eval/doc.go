// Package eval scores predictions and cross-validates the methods that make
// them. It knows no method: models and their answers are passed in.
//
// Scores are fractions from 0 to 1. A score with nothing to count, such as the
// strand accuracy of an all-helix chain, is NaN.
package eval
