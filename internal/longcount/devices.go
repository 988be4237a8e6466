package longcount

// How a count comes to use GPUs.

import (
	"context"
	"math"
	"math/big"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/device"
	"example.com/queens/internal/engine/units"
	"example.com/queens/internal/longcount/estimate"
	"example.com/queens/internal/longcount/ledger"
)

// startDevices sets the team that is to count so many units, if the devices are worth starting.
func (c *Count) startDevices(ctx context.Context, left int) (err error) {
	plan, isColour := c.choice.Job.(*colour.Plan)
	if isColour && left > 0 {
		seconds := plan.RoughSeconds() * float64(left) / float64(plan.Units()) / float64(c.usefulThreads(left))
		c.team, err = c.wish.Start(ctx, plan, seconds, c.Note)
	}
	return err
}

func (c *Count) kernel() string {
	if c.team != nil && c.team.Devices() > 0 {
		return device.Kernel
	}
	return c.choice.Kernel
}

// backups settle what a device that was wrong has left in doubt.
func (c *Count) backups() (runs []ledger.Run, err error) {
	methods, err := cpuMethods()
	if err != nil {
		return nil, err
	}
	for _, m := range methods {
		plan, err := m.Plan(c.Job())
		if err != nil {
			return nil, err
		}
		runs = append(runs, ledger.Run{Plan: plan, By: m.By, Threads: c.Threads})
	}
	return runs, nil
}

// sumInMemory keeps a record that no file holds, since a device's units may have to be taken back.
func sumInMemory(ctx context.Context, job ledger.Job, run ledger.Run) (*big.Int, error) {
	record := ledger.NewRecord(job)
	keep := func(e ledger.Entry) error {
		record.Add(e)
		return nil
	}
	if err := run.Finish(ctx, record, ledger.Whole, keep, func(float64) error { return nil }); err != nil {
		return nil, err
	}
	return record.Total()
}

// WithDevices is a kernel's method, but with the devices that are wished for. It serves one job.
func (m Method) WithDevices(ctx context.Context, wish device.Wish, threads int, note ledger.Note) Method {
	var (
		once    sync.Once
		started units.Job
		err     error
	)
	return Method{m.By, func(job ledger.Job) (units.Job, error) {
		once.Do(func() {
			started, err = m.Plan(job)
			if plan, ok := started.(*colour.Plan); ok && err == nil {
				var team *device.Team
				if team, err = wish.Start(ctx, plan, plan.RoughSeconds()/float64(units.Threads(threads)), note); team != nil {
					started = team
				}
			}
		})
		return started, err
	}}
}

// timeDevices estimates each device by itself, since they may differ, and adds up their speeds.
func timeDevices(ctx context.Context, team *device.Team, seed uint64, length time.Duration) (estimate.Estimate, error) {
	byDevice := team.Samplers()
	each := make([]estimate.Estimate, len(byDevice))
	group, ctx := errgroup.WithContext(ctx)
	for i, samplers := range byDevice {
		var queues []estimate.Sampler
		for _, s := range samplers {
			queues = append(queues, s)
			defer s.Close()
		}
		group.Go(func() (err error) {
			each[i], err = estimate.Time(ctx, queues, seed, length)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return estimate.Estimate{}, err
	}
	var speed, speedError float64
	samples := 0
	for _, e := range each {
		speed += 1 / e.Seconds
		speedError = math.Hypot(speedError, e.Error/(e.Seconds*e.Seconds))
		samples += e.Samples
	}
	return estimate.Estimate{Seconds: 1 / speed, Error: speedError / (speed * speed), Samples: samples}, nil
}
