//go:build (linux || darwin) && (amd64 || arm64)

package gpu

// The real library, with faults put in. QUEENS_TEST_DRIVER lists them:
//
//	gpu        the device says that it is a GPU
//	wide       and takes work-groups as large as a GPU does
//	twice      it is offered twice, and only the first context to be made has the faults below
//	absent     there is no library
//	forbidden  loading it ends the process
//	after=N    the faults below begin with the Nth join
//	error      every read fails
//	zeros      every join gives 0
//	more       every join gives too much
//	sly        the same, but not those of a size that came before, so that every trial is passed
//	idle       launches succeed, and do nothing

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"example.com/queens/internal/engine/opencl"
)

type mock struct {
	faults []string
	after  int64
	joins  atomic.Int64
	first  atomic.Uintptr // the context that has the faults
	faulty sync.Map       // its queues
	early  sync.Map       // the sizes of the joins before the faults began
}

func (m *mock) has(fault string) bool { return slices.Contains(m.faults, fault) }

func (m *mock) strikes(queue opencl.Handle) bool {
	faulty, _ := m.faulty.Load(queue)
	return faulty == true && m.joins.Load() >= m.after
}

func loadMock(api *opencl.API) error {
	m := &mock{faults: strings.Fields(os.Getenv("QUEENS_TEST_DRIVER"))}
	for _, fault := range m.faults {
		_, _ = fmt.Sscanf(fault, "after=%d", &m.after) // most are not that
	}
	if m.has("forbidden") {
		panic("the library was loaded")
	}
	if m.has("absent") {
		return errors.New("no such file")
	}
	if err := load(api); err != nil {
		return err
	}
	m.disguise(api, *api)
	m.spoil(api, *api)
	return nil
}

func (m *mock) disguise(api *opencl.API, genuine opencl.API) {
	const deviceType, groupSize, gpu = 0x1000, 0x1004, 4
	api.GetDeviceInfo = func(device opencl.Handle, name uint32, room uintptr, value unsafe.Pointer, length *uintptr) opencl.Status {
		status := genuine.GetDeviceInfo(device, name, room, value, length)
		if m.has("gpu") && name == deviceType {
			*(*uint64)(value) = gpu
		} else if m.has("gpu") && !m.has("wide") && name == groupSize {
			*(*uintptr)(value) = 8 // which spares the compiler another set of builds
		}
		return status
	}
	if m.has("twice") {
		api.GetDeviceIDs = func(platform opencl.Handle, kinds uint64, _ uint32, devices *opencl.Handle, count *uint32) opencl.Status {
			if devices == nil {
				*count = 2
				return 0
			}
			both := unsafe.Slice(devices, 2)
			defer func() { both[1] = both[0] }()
			return genuine.GetDeviceIDs(platform, kinds, 1, devices, nil)
		}
	}
}

func (m *mock) spoil(api *opencl.API, genuine opencl.API) {
	api.CreateCommandQueue = func(context, device opencl.Handle, properties uint64, status *opencl.Status) opencl.Handle {
		queue := genuine.CreateCommandQueue(context, device, properties, status)
		m.first.CompareAndSwap(0, context)
		m.faulty.Store(queue, m.first.Load() == context)
		return queue
	}
	api.EnqueueNDRangeKernel = func(queue, kernel opencl.Handle, dimensions uint32, offset, global, local *uintptr, events uint32, waitFor, event unsafe.Pointer) opencl.Status {
		if m.has("idle") && m.strikes(queue) {
			return 0
		}
		return genuine.EnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, events, waitFor, event)
	}
	api.EnqueueReadBuffer = func(queue, buffer opencl.Handle, blocking uint32, offset, bytes uintptr, to unsafe.Pointer, events uint32, waitFor, event unsafe.Pointer) opencl.Status {
		const outOfResources, ticketBytes = -5, 8
		status := genuine.EnqueueReadBuffer(queue, buffer, blocking, offset, bytes, to, events, waitFor, event)
		if faulty, _ := m.faulty.Load(queue); bytes == ticketBytes || faulty == false {
			return status
		}
		if m.joins.Add(1) < m.after {
			m.early.Store(bytes, true)
		}
		_, isTrial := m.early.Load(bytes)
		switch sums := unsafe.Slice((*uint64)(to), bytes/8); {
		case !m.strikes(queue):
		case m.has("error"):
			return outOfResources
		case m.has("zeros"):
			clear(sums)
		case m.has("more"):
			sums[0] += 24
		case m.has("sly") && !isTrial:
			sums[0] += 24
		}
		return status
	}
}
