package exact

import "context"

// plausible tries the counting arguments, and reports false if one rules out a solution.
// Search is hopeless at them: twenty rows with nineteen columns between them take it 19! moves.
// The open rows must have a column each, all different, and likewise a diagonal each, and so
// must the open columns.
func (p *problem) plausible(ctx context.Context) (bool, error) {
	if crowded, err := p.CrowdedWithBlocks(ctx); crowded || err != nil {
		return false, err
	}
	column := func(_, column int) int { return column }
	rising := func(row, column int) int { return row + column }
	for _, m := range []matching{
		{partnerAt: column},
		{partnerAt: rising},
		{partnerAt: p.Closed.Falling},
		{partnerAt: rising, ofColumns: true},
		{partnerAt: p.Closed.Falling, ofColumns: true},
	} {
		m.problem = p
		if !m.perfect(ctx) {
			return false, ctx.Err()
		}
	}
	return true, nil
}

// A matching pairs each open row, or each open column, with a line of another kind that it
// meets in a live square. It grows by augmenting paths, many in each phase, as Pothen and Fan's does.
type matching struct {
	*problem
	ofColumns bool
	partnerAt func(row, column int) int

	holder  []uint16 // for each partner, one more than the line that has it
	visited []bool   // the lines, in this phase
}

func (m *matching) perfect(ctx context.Context) bool {
	m.holder, m.visited = make([]uint16, 2*m.Size), make([]bool, m.Open)
	single := make([]int, m.Open)
	for line := range single {
		single[line] = line
	}
	for len(single) > 0 {
		clear(m.visited)
		still := single[:0]
		for _, line := range single {
			if !m.augment(ctx, line) {
				still = append(still, line)
			}
		}
		if len(still) == len(single) {
			return false
		}
		single = still
	}
	return true
}

// augment finds the line a partner: a free one, or else one whose holder can find another.
func (m *matching) augment(ctx context.Context, line int) bool {
	if m.visited[line] || ctx.Err() != nil {
		return false
	}
	m.visited[line] = true
	for _, displace := range []bool{false, true} {
		for step := range m.Open {
			// Lines that start at different places seldom want the same partner.
			other := 2*line + step
			for other >= m.Open {
				other -= m.Open
			}
			row, column := m.rows[line], m.columns[other]
			if m.ofColumns {
				row, column = m.rows[other], m.columns[line]
			}
			holder := &m.holder[m.partnerAt(row, column)]
			if (*holder != 0) == displace && m.Allows(&m.Closed, row, column) && (!displace || m.augment(ctx, int(*holder)-1)) {
				*holder = uint16(line + 1)
				return true
			}
		}
	}
	return false
}
