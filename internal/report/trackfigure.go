package report

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"pleat/internal/analysis"
	"pleat/sequence/protein"
)

// Track is a sequence and one or more methods' states for it.
type Track struct {
	protein.Sequence
	Predictions []analysis.MethodPrediction
}

// Sizes of a track, in points.
const (
	trackWidth, trackMargin     = 620, 58
	titleHeight, lettersHeight  = 20, 11
	cartoonHeight, barsHeight   = 14, 10
	rowGap                      = 9
	lettered, letteredRowLength = 1600, 80 // residues; longer chains lose their letters
)

// TrackFigure draws each chain's states as a cartoon above their probabilities,
// wrapped into rows.
func TrackFigure(tracks []Track) Figure {
	figures := make([]Figure, len(tracks))
	for i, t := range tracks {
		figures[i] = t.figure(nil)
	}
	key := "hE"
	if len(tracks) > 0 && tracks[0].Predictions[0].Alphabet == protein.Eight {
		key = "HGIEBTS"
	}
	if len(tracks) > 0 && slices.ContainsFunc(tracks[0].Predictions, analysis.MethodPrediction.HasProbabilities) {
		key += "p"
	}
	return JoinFigures(append(figures, stateKey(key))...)
}

// figure shades the marked residues behind the first method's cartoon.
func (t Track) figure(marked []bool) Figure {
	rows := (len(t.Residues) + t.rowLength() - 1) / t.rowLength()
	return Figure{trackWidth, titleHeight + vg.Length(rows)*t.rowHeight(), func(c draw.Canvas) { t.draw(c, marked) }}
}

// methodsHeight leaves no room for bars under states that have no probabilities.
func (t Track) methodsHeight() (height vg.Length) {
	for _, p := range t.Predictions {
		if height += cartoonHeight; p.HasProbabilities() {
			height += barsHeight
		}
	}
	return height
}

func (t Track) rowLength() int {
	if len(t.Residues) <= lettered {
		return letteredRowLength
	}
	return 400 * (1 + len(t.Residues)/20_000)
}

func (t Track) rowHeight() vg.Length {
	height := t.methodsHeight() + rowGap
	if len(t.Residues) <= lettered || len(t.Predictions) > 1 {
		height += lettersHeight
	}
	return height
}

func (t Track) draw(c draw.Canvas, marked []bool) {
	c.FillText(sans(10), vg.Point{X: c.Min.X + trackMargin, Y: c.Max.Y - 14}, fmt.Sprintf("%.90s, %s", Printable(t.ID), plural(len(t.Residues), "residue")))
	label, letters := sans(8), sans(0)
	label.XAlign = draw.XRight
	step := (trackWidth - trackMargin - 2*figureMargin) / vg.Length(t.rowLength())
	letters.Font.Variant, letters.Font.Size = "Mono", step/0.6001 // its glyphs are 0.6 em wide
	top := c.Max.Y - titleHeight
	for from := 0; from < len(t.Residues); from, top = from+t.rowLength(), top-t.rowHeight() {
		row := trackRow{c, c.Min.X + trackMargin, step, from, min(from+t.rowLength(), len(t.Residues))}
		c.FillText(label, vg.Point{X: row.left - 6, Y: top - 9}, strconv.Itoa(from+1))
		if len(t.Residues) <= lettered {
			// Letters are placed in tens, so that a substituted font cannot drift.
			for i := from; i < row.to; i += 10 {
				c.FillText(letters, vg.Point{X: row.x(i), Y: top - 10}, string(t.Residues[i:min(i+10, row.to)]))
			}
		}
		y := top - t.rowHeight() + rowGap + t.methodsHeight()
		row.shade(marked, y)
		for _, p := range t.Predictions {
			if len(t.Predictions) > 1 {
				c.FillText(label, vg.Point{X: row.left - 6, Y: y - 10}, p.Method)
			}
			row.cartoon(p.States, y-cartoonHeight/2)
			if y -= cartoonHeight; p.HasProbabilities() {
				y -= barsHeight
				row.bars(y, func(i int) float32 { return p.Row(i)[p.Alphabet.Index(p.States[i])] })
				for i := from; i < row.to && len(t.Residues) <= lettered; i++ {
					hover(c, row.x(i), y, row.x(i+1), y+barsHeight+cartoonHeight, "%c%d: %c, probability %.2f", t.Residues[i], i+1, p.States[i], p.Row(i)[p.Alphabet.Index(p.States[i])])
				}
			}
		}
	}
}

// trackRow is the residues from up to to, drawn from left.
type trackRow struct {
	canvas     draw.Canvas
	left, step vg.Length
	from, to   int
}

func (r trackRow) x(residue int) vg.Length { return r.left + vg.Length(residue-r.from)*r.step }

// shade colours the marked residues, from top down through one cartoon.
func (r trackRow) shade(marked []bool, top vg.Length) {
	yellow := color.RGBA{0xf7, 0xef, 0x9a, 0xff}
	for start, end := r.from, r.from; end < min(r.to, len(marked)); end++ {
		if !marked[end] {
			start = end + 1
		} else if end+1 == r.to || !marked[end+1] {
			fillRectangle(r.canvas, yellow, r.x(start), top-cartoonHeight, r.x(end+1), top)
		}
	}
}

func (r trackRow) cartoon(states protein.States, y vg.Length) {
	r.canvas.StrokeLine2(draw.LineStyle{Color: grey, Width: 1.2}, r.left, y, r.x(r.to), y)
	for s := range states[r.from:r.to].Segments() {
		start, end := r.from+s.Start, r.from+s.End
		left, right := r.x(start), r.x(end)
		colour := stateColours[s.State]
		box := func(half vg.Length) { fillRectangle(r.canvas, colour, left, y-half, right, y+half) }
		switch s.State {
		case protein.Masked:
			fillRectangle(r.canvas, white, left, y-1.5, right, y+1.5)
			r.canvas.StrokeLine2(draw.LineStyle{Color: grey, Width: 0.8, Dashes: []vg.Length{1, 2}}, left, y, right, y)
		case 'H', 'I':
			box(4.5)
		case 'G':
			box(3.5)
		case 'B':
			box(2.5)
		case 'T', 'S':
			box(1.8)
		case 'E':
			if end == len(states) || states[end] != 'E' { // the strand ends in this row
				tip := right
				right = max(left, tip-6)
				r.canvas.FillPolygon(colour, []vg.Point{{X: right - 0.2, Y: y - 5.5}, {X: tip, Y: y}, {X: right - 0.2, Y: y + 5.5}})
			}
			box(2.8)
		}
	}
}

// bars draws a height from 0 to 1 for each residue, as one outline.
func (r trackRow) bars(y vg.Length, height func(residue int) float32) {
	outline := []vg.Point{{X: r.left, Y: y}}
	for i := r.from; i < r.to; i++ {
		top := y + vg.Length(height(i))*(barsHeight-1)
		outline = append(outline, vg.Point{X: r.x(i), Y: top}, vg.Point{X: r.x(i + 1), Y: top})
	}
	r.canvas.FillPolygon(pale, append(outline, vg.Point{X: r.x(r.to), Y: y}))
}
