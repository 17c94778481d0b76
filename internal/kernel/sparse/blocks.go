package sparse

// layBlocks lists, for each eight rows: the column at which their piece of the
// diagonal starts, how many other columns they have entries in, and those
// columns. The diagonal and each such column have eight values.
func (p *Pattern) layBlocks(entries []Entry) {
	left := order(entries, func(e Entry) (int, int) { return e.Row / lanes, e.Column })
	for top := 0; top < p.rows; top += lanes {
		// At the matrix's edge another diagonal stands in.
		start, diagonal := min(max(top+p.offset, 0), p.columns-lanes), p.size
		p.blocks, p.size = append(p.blocks, int32(start), 0), p.size+lanes
		count, column := len(p.blocks)-1, -1
		for ; len(left) > 0 && entries[left[0]].Row < top+lanes; left = left[1:] {
			e := entries[left[0]]
			lane := e.Row - top
			if e.Column == start+lane {
				p.places[left[0]] = diagonal + lane
				continue
			}
			if e.Column != column {
				column, p.size = e.Column, p.size+lanes
				p.blocks = append(p.blocks, int32(column))
				p.blocks[count]++
			}
			p.places[left[0]] = p.size - lanes + lane
		}
	}
}
