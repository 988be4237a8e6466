package estimate

import (
	"context"
	"time"

	"example.com/queens/internal/engine/colour"
)

const (
	// Past this size, or with units of more seconds than this, too few real units fit the time, so small parts are timed.
	largestByUnits, longestUnit = 26, 20
	// partsError covers what those pay for running cold, which is less where the steps are so long.
	partsError = 0.1

	largestPool = 4096
	glance      = 200 * time.Millisecond
)

// A Count is some units of a plan, on so many threads.
type Count struct {
	Plan       *colour.Plan
	EmptyBoard bool
	Todo       []int // any first part of which is spread over the whole
	Threads    int
}

// Time estimates the count. It tells expect how long that will take, once it knows.
func (c Count) Time(ctx context.Context, seed uint64, expect func(time.Duration)) (Estimate, error) {
	parts := c.samplers(func() Sampler { return c.Plan.NewSampler() })
	unitSeconds, err := c.roughUnitSeconds(ctx, parts, seed)
	if err != nil {
		return Estimate{}, err
	}
	length := Length(unitSeconds * float64(c.Plan.Units()) / float64(c.Threads))
	expect(length)

	share := shareToSample(unitSeconds)
	unitsFit := len(c.Plan.Open) <= largestByUnits && unitSeconds <= longestUnit
	// With closed squares, a unit's first steps are unlike the rest.
	if !unitsFit || !c.EmptyBoard && share < 1 {
		e, err := Time(ctx, parts, seed, length)
		return e.widened(partsError).Extended(c.Plan.Units(), len(c.Todo)), err
	}
	pool := newPool(c.Todo[:min(len(c.Todo), largestPool)], c.size)
	e, err := Time(ctx, c.samplers(func() Sampler { return unitSampler{pool, c.Plan.NewCounter(), share} }), seed, length)
	return e.Extended(len(pool.units), len(c.Todo)), err
}

// roughUnitSeconds settles how to sample. Its glance also wakes the cores before they are timed.
func (c Count) roughUnitSeconds(ctx context.Context, parts []Sampler, seed uint64) (float64, error) {
	units := float64(c.Plan.Units())
	if guess := c.Plan.RoughSeconds() / units; guess > longestUnit {
		return guess, nil // even a glance would take seconds
	}
	e, err := Time(ctx, parts, seed, glance)
	return e.Seconds * float64(c.Threads) / units, err
}

func (c Count) samplers(newSampler func() Sampler) (all []Sampler) {
	for range c.Threads {
		all = append(all, newSampler())
	}
	return all
}

// size is a unit's number of steps times its number of column cuts.
func (c Count) size(unit int) float64 {
	_, shareOfOne := c.Plan.Unit(unit).Thinned(1, 0)
	return 1 / shareOfOne
}
