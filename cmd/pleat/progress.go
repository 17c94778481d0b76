package main

import (
	"os"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// progress returns a callback that draws a bar for each named stage, on a
// terminal only, and a function that clears it. Calls must not overlap.
func (a *app) progress() (update func(stage string, done, total int), finish func()) {
	terminal, ok := a.stderr.(*os.File)
	if a.quiet || !ok || !term.IsTerminal(int(terminal.Fd())) {
		return func(string, int, int) {}, func() {}
	}
	bars := mpb.New(mpb.WithOutput(terminal), mpb.WithWidth(40))
	var bar *mpb.Bar
	current := ""
	drop := func() {
		if bar != nil {
			bar.Abort(true)
		}
	}
	return func(stage string, done, total int) {
			if stage != current {
				drop()
				current, bar = stage, bars.AddBar(int64(total), mpb.BarRemoveOnComplete(),
					mpb.PrependDecorators(decor.Name(stage+" "), decor.CountersNoUnit("%d/%d")),
					mpb.AppendDecorators(decor.AverageETA(decor.ET_STYLE_GO)))
			}
			bar.SetCurrent(int64(done))
		}, func() {
			drop()
			bars.Wait()
		}
}
