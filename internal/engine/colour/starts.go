package colour

const (
	// A unit meets each set of fixed rows many times, and keeps this many of their placements.
	mostKeptStarts = 1 << 20
	// Beyond that they are made afresh, so many at a time. Such blocks have so many
	// queens that their searches dwarf the making.
	startsChunk = 4096
)

// starts are the placements of a fixed block.
type starts struct {
	block *block
	// Those of search i are kept from bounds[i] to bounds[i+1], if the slice is so long.
	bounds []int
}

func (c *counter) startsOf(colour int, rows lines) *starts {
	key := c.keyOf(colour, rows)
	if s := c.kept.starts[key]; s != nil {
		return s
	}
	s := &starts{block: c.newBlock(rows, 0)}
	if !c.recurs(colour, true) {
		return s
	}
	c.kept.starts[key] = s
	kept := &c.keptPlacements
	s.bounds = append(s.bounds, len(kept.rising))
	for _, search := range c.layout.searches[colour] {
		if len(kept.rising) >= kept.limit || !kept.place(s.block, search.fixed) {
			break
		}
		s.bounds = append(s.bounds, len(kept.rising))
	}
	return s
}

// feed starts one search from all its placements.
func (c *counter) feed(s *starts, fields []uint16, search int, columns set) {
	if search+1 < len(s.bounds) {
		if from, to := s.bounds[search], s.bounds[search+1]; from < to {
			c.frontier.Add(fields, c.keptPlacements.rising[from:to], c.keptPlacements.falling[from:to])
		}
		return
	}
	made := &c.freshPlacements
	made.drain = func() {
		if len(made.rising) > 0 {
			c.frontier.Add(fields, made.rising, made.falling)
			made.empty()
		}
	}
	made.place(s.block, columns)
	made.drain()
}
