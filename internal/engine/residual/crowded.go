package residual

import "math"

// Crowded reports whether the open diagonals are too few, or too far from the middle, for any
// solution. It is the first step of package moments, in linear time, and so for a board of any size.
func (r *Board) Crowded() bool {
	if r.Open == 0 {
		return false
	}
	var rows, columns int64
	for row := range r.Closed.OpenRows() {
		rows += int64(row)
	}
	for column := range r.Closed.OpenColumns() {
		columns += int64(column)
	}
	last, open := r.Size-1, int64(r.Open)
	rising, falling := int((rows+columns+open/2)/open), int((rows-columns+open*int64(last)+open/2)/open)
	supply := twiceSquares(r.Closed.rows, r.Size, rising+falling-last) + twiceSquares(r.Closed.columns, r.Size, rising-falling+last)
	demand := r.innermost(r.Closed.rising, rising) + r.innermost(r.Closed.falling, falling)
	const rounding = 1e-6 // above the worst error of adding 2·MaxSize terms
	return demand > supply*(1+rounding)
}

func twiceSquares(closed bitset, size, twiceMiddle int) (sum float64) {
	for line := range closed.absent(size) {
		twice := float64(2*line - twiceMiddle)
		sum += float64(twice * twice / 2)
	}
	return sum
}

// innermost is the least sum of squared distances from the middle that the queens' diagonals can have.
func (r *Board) innermost(closed bitset, middle int) (sum float64) {
	for step, missing := 0, r.Open; missing > 0; step++ {
		if step > 4*r.Size {
			return math.Inf(1)
		}
		offset := (step + 1) / 2 * (1 - step%2*2) // 0, -1, 1, -2, 2 and so on
		if index := middle + offset; index >= 0 && index < 2*r.Size-1 && !closed.has(index) {
			sum += float64(float64(offset) * float64(offset))
			missing--
		}
	}
	return sum
}
