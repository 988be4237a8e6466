package opencl

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"unsafe"
)

// The names of properties, from CL/cl.h.
const (
	platformName            = 0x0902
	deviceType              = 0x1000
	deviceComputeUnits      = 0x1002
	deviceWorkGroupSize     = 0x1004
	deviceLargestBuffer     = 0x1010
	deviceGlobalMemory      = 0x101F
	deviceLocalMemory       = 0x1023
	deviceAvailable         = 0x1027
	deviceCompilerAvailable = 0x1028
	deviceName              = 0x102B
	driverVersion           = 0x102D
	contextPlatform         = 0x1084
	programBuildLog         = 0x1183

	typeGPU = 1 << 2
	typeAll = 0xFFFFFFFF
)

// A Device is a GPU or another processor that a driver offers. It is safe for concurrent use.
type Device struct {
	Number       int // its place among [Devices]
	Name, Driver string
	IsGPU        bool
	ComputeUnits int
	GroupSize    int // the most work-items in a work-group

	Memory, LargestBuffer, LocalMemory int64 // in bytes

	Trouble error // why the driver cannot use it, if it cannot

	id       Handle
	context  func() (Handle, error)
	programs sync.Map // of functions that build each once, by source
}

// Devices lists those of every driver, in an order that lasts while the machine is unchanged.
var Devices = sync.OnceValues(func() (all []*Device, err error) {
	if err := loaded(); err != nil {
		return nil, err
	}
	platforms, err := handles("clGetPlatformIDs", platformNotFound, cl.GetPlatformIDs)
	for _, platform := range platforms {
		ids, listErr := handles("clGetDeviceIDs", deviceNotFound, func(room uint32, devices *Handle, count *uint32) Status {
			return cl.GetDeviceIDs(platform, typeAll, room, devices, count)
		})
		for _, id := range ids {
			all = append(all, describe(platform, id, len(all)))
		}
		err = cmp.Or(err, listErr)
	}
	if len(all) > 0 {
		return all, nil // one broken driver should not hide the others' devices
	}
	return nil, err
})

// handles asks for a list of any length. The status none means that it is empty.
func handles(function string, none Status, ask func(room uint32, list *Handle, count *uint32) Status) ([]Handle, error) {
	var count uint32
	status := ask(0, nil, &count)
	if status == none {
		return nil, nil
	} else if status != 0 || count == 0 {
		return nil, status.in(function)
	}
	list := make([]Handle, count)
	if err := ask(count, &list[0], nil).in(function); err != nil {
		return nil, err
	}
	return list, nil
}

// property reads one whose type in the specification is T.
func property[T uint32 | uint64 | uintptr](d *Device, name uint32) T {
	value := new(T)
	d.Trouble = cmp.Or(d.Trouble, cl.GetDeviceInfo(d.id, name, unsafe.Sizeof(*value), pointer(value), nil).in("clGetDeviceInfo"))
	return *value
}

func describe(platform, id Handle, number int) *Device {
	d := &Device{Number: number, id: id}
	deviceText := func(name uint32) string {
		return text(func(room size, value pointer, length *size) Status {
			return cl.GetDeviceInfo(id, name, room, value, length)
		})
	}
	vendor := text(func(room size, value pointer, length *size) Status {
		return cl.GetPlatformInfo(platform, platformName, room, value, length)
	})
	d.Name, d.Driver = deviceText(deviceName), vendor+" "+deviceText(driverVersion)
	d.IsGPU = property[uint64](d, deviceType)&typeGPU != 0
	d.ComputeUnits = max(int(property[uint32](d, deviceComputeUnits)), 1)
	d.GroupSize = max(int(property[uintptr](d, deviceWorkGroupSize)), 1)
	d.Memory = int64(property[uint64](d, deviceGlobalMemory))
	d.LargestBuffer = int64(property[uint64](d, deviceLargestBuffer))
	d.LocalMemory = int64(property[uint64](d, deviceLocalMemory))
	if property[uint32](d, deviceAvailable) == 0 {
		d.Trouble = cmp.Or(d.Trouble, errors.New("its driver says that it is not available"))
	}
	if property[uint32](d, deviceCompilerAvailable) == 0 {
		d.Trouble = cmp.Or(d.Trouble, errors.New("its driver has no compiler"))
	}
	d.context = sync.OnceValues(func() (Handle, error) {
		var status Status
		properties := []uintptr{contextPlatform, platform, 0}
		context := cl.CreateContext(&properties[0], 1, &id, nil, nil, &status)
		return context, status.in("clCreateContext")
	})
	return d
}

func (d *Device) String() string { return fmt.Sprintf("device %d (%s)", d.Number, d.Name) }

// A Program is compiled source. It lasts as long as the process does.
type Program Handle

// Build compiles some source, once however often it is asked for.
func (d *Device) Build(source string) (Program, error) {
	build, _ := d.programs.LoadOrStore(source, sync.OnceValues(func() (Program, error) { return d.build(source) }))
	return build.(func() (Program, error))()
}

func (d *Device) build(source string) (Program, error) {
	context, err := d.context()
	if err != nil {
		return 0, err
	}
	var status Status
	first := &append([]byte(source), 0)[0]
	program := cl.CreateProgramWithSource(context, 1, &first, nil, &status)
	if status != 0 {
		return 0, status.in("clCreateProgramWithSource")
	}
	if err := cl.BuildProgram(program, 1, &d.id, "-w", nil, nil).in("clBuildProgram"); err != nil {
		log := text(func(room size, value pointer, length *size) Status {
			return cl.GetProgramBuildInfo(program, d.id, programBuildLog, room, value, length)
		})
		return 0, fmt.Errorf("%w: %.400q", err, log)
	}
	return Program(program), nil
}
