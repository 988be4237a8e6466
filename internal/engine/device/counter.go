package device

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/opencl"
)

// launchTime is what a launch aims at. A card that drives a screen freezes it meanwhile, and is
// reset after about two seconds. Searches differ in cost, so this leaves a margin.
const launchTime = 200 * time.Millisecond

// paceMemory is how much of a slow launch is still believed after the next.
const paceMemory = 0.8

// ErrWrap stops a count whose entries have grown too large to be sure of.
var ErrWrap = errors.New("a tally has 2^31 placements on one set of columns, which this counter cannot be sure to hold")

var errNotRun = errors.New("its driver reported success for work that was not done")

// A Counter counts on one queue of a device, for boards of one size. It is for one goroutine.
type Counter struct {
	Tuning
	device *opencl.Device
	queue  *opencl.Queue
	size   int
	builds map[colour.Blocks]*loadedBuild
}

type loadedBuild struct {
	program opencl.Program
	depth   int
	// searchSeconds is the time that a launch takes for each of its searches, by the slower of recent ones.
	searchSeconds float64
}

// NewCounter opens a queue, which Close must free.
func NewCounter(d *opencl.Device, t Tuning, size int) *Counter {
	return &Counter{Tuning: t, device: d, queue: d.NewQueue(), size: size, builds: map[colour.Blocks]*loadedBuild{}}
}

// Close frees the device's memory.
func (c *Counter) Close() { c.queue.Close() }

func (c *Counter) load(blocks colour.Blocks) (*loadedBuild, error) {
	if c.builds[blocks] == nil {
		b := c.build(c.size, blocks)
		program, err := c.device.Build(b.source)
		if err != nil {
			return nil, err
		}
		c.builds[blocks] = &loadedBuild{program: program, depth: b.depth}
	}
	return c.builds[blocks], nil
}

// Count gives a part's subtotal. After each launch it reports the fraction that is done, and heeds the context.
func (c *Counter) Count(ctx context.Context, part colour.Part, report func(done float64)) (*big.Int, error) {
	total, l := new(big.Int), part.Layout(c.Columns)
	if l == nil {
		return total, ctx.Err()
	}
	tallyBytes := 4 * int64(len(l.Sides[0].Sets)) * int64(max(l.Sides[0].Views, l.Sides[1].Views))
	done := 0.0
	for batch := range l.Batches(int(max(c.Buffer/tallyBytes, 1))) {
		var entries [2]opencl.Buffer
		for i, side := range l.Sides {
			var err error
			entries[i], err = c.fill(ctx, fmt.Sprint("entries ", i), side, batch.Shapes[i], func(filled float64) {
				report(done + batch.Share*(float64(i)+filled)/2)
			})
			if err != nil {
				return nil, err
			}
		}
		subtotal, err := c.join(l, batch, entries)
		if err != nil {
			return nil, err
		}
		total.Add(total, subtotal)
		done += batch.Share
	}
	return total, nil
}

// fill runs each of a side's searches on each shape, into the buffer of this name.
func (c *Counter) fill(ctx context.Context, name string, side colour.Side, shapes []colour.Rows, report func(float64)) (opencl.Buffer, error) {
	q := c.queue
	entries := q.Buffer(name, 4*int64(len(shapes))*int64(side.Views)*int64(len(side.Sets)))
	b, err := c.load(side.Blocks)
	if err != nil {
		return entries, err
	}
	upper, jobs := side.Fixed+side.Free-b.depth, len(shapes)*len(side.Searches)
	mostGroups := min(c.Groups, int(max(c.Buffer/c.scratchBytes(upper), 1)))
	scratch := q.Buffer("scratch", int64(min(mostGroups, jobs))*c.scratchBytes(upper))
	shapeList, searches, sets := opencl.Write(q, "shapes", shapes), opencl.Write(q, "searches", side.Searches), opencl.Write(q, "sets", side.Sets)
	table := opencl.Local(8 + 2<<min(c.size/2+int(side.Searches[0].Slides), c.Columns))

	for first := 0; first < jobs; {
		if err := ctx.Err(); err != nil {
			return entries, err
		}
		planned := b.searchesToLaunch(c.device.ComputeUnits, mostGroups)
		count := min(planned, jobs-first)
		groups, start := min(mostGroups, count), time.Now()
		status := []uint32{uint32(first), 0} // the next job, and whether an entry has reached the ceiling
		ticket := opencl.Write(q, "ticket", status)
		q.Run(b.program, "tally", opencl.Grid{Width: c.Width, Across: groups, Down: 1},
			entries, scratch, ticket, first+count, shapeList, len(shapes), searches, sets, len(side.Sets),
			side.Views, upper, c.size/2, c.ceilingFor(side.Blocks), table)
		first += count
		switch err := opencl.Read(q, ticket, status); {
		case err != nil:
			return entries, err
		case int(status[0]) != first+groups: // each group ends by drawing one ticket too many
			return entries, errNotRun
		case status[1] != 0:
			return entries, ErrWrap
		}
		// A remnant leaves groups idle, and so says nothing of the device's pace.
		if count >= min(planned, mostGroups) {
			b.searchSeconds = max(time.Since(start).Seconds()/float64(count), paceMemory*b.searchSeconds)
		}
		report(float64(first) / float64(jobs))
	}
	return entries, nil
}

// ceilingFor is 0 where no entry can wrap: with 8 queens in each block, it is at most 8! × 8!, below 2^31.
func (c *Counter) ceilingFor(blocks colour.Blocks) int {
	if blocks.Fixed <= 8 && c.Ceiling >= 1<<31 {
		return 0
	}
	return int(c.Ceiling)
}

// searchesToLaunch is one for each group at first. Fewer than one for each compute unit would be no quicker.
func (b *loadedBuild) searchesToLaunch(computeUnits, groups int) int {
	if b.searchSeconds == 0 {
		return groups
	}
	return int(max(min(launchTime.Seconds()/b.searchSeconds, 1<<30), float64(min(computeUnits, groups))))
}

func (c *Counter) join(l *colour.Layout, batch colour.Batch, entries [2]opencl.Buffer) (*big.Int, error) {
	// A batch of few steps shares out each step's cuts, so that there are groups enough to fill a device.
	const enoughGroups = 4096
	q, shares := c.queue, min(len(l.Cuts), 1+enoughGroups/len(batch.Steps))
	sums := make([]colour.Halves, len(batch.Steps)*shares)
	out := q.Buffer("sums", 16*int64(len(sums)))
	q.Run(c.builds[l.Sides[0].Blocks].program, "join", opencl.Grid{Width: c.Width, Across: len(batch.Steps), Down: shares},
		out, entries[0], l.Sides[0].Views, entries[1], l.Sides[1].Views, opencl.Write(q, "steps", batch.Steps),
		opencl.Write(q, "cuts", l.Cuts), len(l.Cuts), len(l.Sides[0].Sets), l.Untied, l.Weights)
	if err := opencl.Read(q, out, sums); err != nil {
		return nil, err
	}
	return batch.Subtotal(sums), nil
}
