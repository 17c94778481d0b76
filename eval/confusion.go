package eval

import "math"

// Confusion counts items by observed class (row) and predicted class (column).
type Confusion [][]int

// NewConfusion returns an empty matrix for the given number of classes.
func NewConfusion(classes int) Confusion {
	c := make(Confusion, classes)
	for i := range c {
		c[i] = make([]int, classes)
	}
	return c
}

// Accuracy returns the share of items on the diagonal.
func (c Confusion) Accuracy() float64 {
	var right Ratio
	for class := range c {
		observed, _, _ := c.margins(class)
		right = right.Plus(Ratio{float64(c[class][class]), observed})
	}
	return right.Value()
}

// Recall returns the share of a class's items that were predicted as such.
func (c Confusion) Recall(class int) float64 {
	observed, _, _ := c.margins(class)
	return float64(c[class][class]) / observed
}

// Precision returns the share of the predictions of a class that were right.
func (c Confusion) Precision(class int) float64 {
	_, predicted, _ := c.margins(class)
	return float64(c[class][class]) / predicted
}

// Matthews returns the correlation, from -1 to 1, between being observed in a
// class and being predicted in it.
func (c Confusion) Matthews(class int) float64 {
	observed, predicted, total := c.margins(class)
	covariance := float64(c[class][class])*total - observed*predicted
	return covariance / math.Sqrt(observed*(total-observed)*predicted*(total-predicted))
}

func (c Confusion) margins(class int) (observed, predicted, total float64) {
	for i, row := range c {
		observed += float64(c[class][i])
		predicted += float64(row[class])
		for _, count := range row {
			total += float64(count)
		}
	}
	return observed, predicted, total
}
