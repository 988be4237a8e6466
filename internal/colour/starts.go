package colour

import "example.com/queens/internal/kernel"

const (
	// A unit meets each set of fixed rows many times, and keeps this many of their placements.
	mostKeptStarts = 1 << 20
	// Beyond that they are made afresh, so many at a time. Such blocks have so many
	// queens that their searches dwarf the making.
	startsChunk = 4096
)

// starts are the placements of a fixed block, as the diagonals that they use.
type starts struct {
	block           *block
	rising, falling []uint32
	ends            []int // of the placements of each search that is kept; these come first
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
	made, end := &c.placer, 0
	made.empty()
	made.limit, made.full = mostKeptStarts-c.kept.startCount, func() bool { return false }
	for _, search := range c.layout.searches[colour] {
		if !made.place(s.block, search.fixed) {
			break
		}
		end = len(made.rising)
		s.ends = append(s.ends, end)
	}
	c.kept.startCount += len(made.rising)
	s.rising = append(make([]uint32, 0, end+kernel.Slack), made.rising[:end]...)
	s.falling = append(make([]uint32, 0, end+kernel.Slack), made.falling[:end]...)
	return s
}

// feed starts one search from all its placements.
func (c *counter) feed(s *starts, fields []uint16, search int, columns set) {
	if search < len(s.ends) {
		from, to := 0, s.ends[search]
		if search > 0 {
			from = s.ends[search-1]
		}
		c.frontier.Add(fields, s.rising[from:to], s.falling[from:to])
		return
	}
	made := &c.placer
	made.empty()
	made.limit, made.full = startsChunk, func() bool {
		if len(made.rising) > 0 {
			c.frontier.Add(fields, made.rising, made.falling)
			made.empty()
		}
		return true
	}
	made.place(s.block, columns)
	made.full()
}
