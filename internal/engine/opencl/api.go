// Package opencl wraps the part of OpenCL 1.2 that counting needs. It loads no library itself:
// package gpu does, so that only the programs that import it are linked dynamically.
package opencl

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unsafe"
)

// Load fills in the functions from the system's library. It is nil unless package gpu is linked.
var Load func(*API) error

// ErrNotLinked says that this program was built without package gpu.
var ErrNotLinked = errors.New("this build has no GPU support")

// A Handle is any of OpenCL's objects.
type Handle = uintptr

type (
	pointer = unsafe.Pointer
	size    = uintptr
)

// An API holds OpenCL's functions, with the parameters that CL/cl.h gives them.
type API struct {
	GetPlatformIDs          func(room uint32, platforms *Handle, count *uint32) Status
	GetPlatformInfo         func(platform Handle, name uint32, room size, value pointer, length *size) Status
	GetDeviceIDs            func(platform Handle, kinds uint64, room uint32, devices *Handle, count *uint32) Status
	GetDeviceInfo           func(device Handle, name uint32, room size, value pointer, length *size) Status
	CreateContext           func(properties *uintptr, count uint32, devices *Handle, notify, data pointer, status *Status) Handle
	CreateCommandQueue      func(context, device Handle, properties uint64, status *Status) Handle
	CreateProgramWithSource func(context Handle, count uint32, texts **byte, lengths *size, status *Status) Handle
	BuildProgram            func(program Handle, count uint32, devices *Handle, options string, notify, data pointer) Status
	GetProgramBuildInfo     func(program, device Handle, name uint32, room size, value pointer, length *size) Status
	CreateKernel            func(program Handle, name string, status *Status) Handle
	CreateBuffer            func(context Handle, flags uint64, bytes size, host pointer, status *Status) Handle
	SetKernelArg            func(kernel Handle, index uint32, bytes size, value pointer) Status
	EnqueueNDRangeKernel    func(queue, kernel Handle, dimensions uint32, offset, global, local *size, events uint32, waitFor, event pointer) Status
	EnqueueReadBuffer       func(queue, buffer Handle, blocking uint32, offset, bytes size, to pointer, events uint32, waitFor, event pointer) Status
	EnqueueWriteBuffer      func(queue, buffer Handle, blocking uint32, offset, bytes size, from pointer, events uint32, waitFor, event pointer) Status
	ReleaseMemObject        func(Handle) Status
	ReleaseKernel           func(Handle) Status
	ReleaseCommandQueue     func(Handle) Status
}

// Functions gives a pointer to each field, by the function's name in the library.
func (a *API) Functions() map[string]any {
	return map[string]any{
		"clGetPlatformIDs": &a.GetPlatformIDs, "clGetPlatformInfo": &a.GetPlatformInfo,
		"clGetDeviceIDs": &a.GetDeviceIDs, "clGetDeviceInfo": &a.GetDeviceInfo,
		"clCreateContext": &a.CreateContext, "clCreateCommandQueue": &a.CreateCommandQueue,
		"clCreateProgramWithSource": &a.CreateProgramWithSource, "clBuildProgram": &a.BuildProgram,
		"clGetProgramBuildInfo": &a.GetProgramBuildInfo, "clCreateKernel": &a.CreateKernel,
		"clCreateBuffer": &a.CreateBuffer, "clSetKernelArg": &a.SetKernelArg,
		"clEnqueueNDRangeKernel": &a.EnqueueNDRangeKernel, "clEnqueueReadBuffer": &a.EnqueueReadBuffer,
		"clEnqueueWriteBuffer": &a.EnqueueWriteBuffer, "clReleaseMemObject": &a.ReleaseMemObject,
		"clReleaseKernel": &a.ReleaseKernel, "clReleaseCommandQueue": &a.ReleaseCommandQueue,
	}
}

var (
	cl     API
	loaded = sync.OnceValue(func() error {
		if Load == nil {
			return ErrNotLinked
		}
		if err := Load(&cl); err != nil {
			return fmt.Errorf("no OpenCL driver is installed (%w)", err)
		}
		return nil
	})
)

// A Status is a cl_int that is 0 for success.
type Status int32

const (
	deviceNotFound   Status = -1
	platformNotFound Status = -1001 // from the loader, when it has no driver
)

// meanings has those that a user can do something about. The others are a fault of ours or the driver's.
var meanings = map[Status]string{
	-2:  "the device is not available: is another program holding it?",
	-3:  "the driver has no compiler",
	-4:  "the device has too little free memory: is another program using it?",
	-5:  "the device ran out of resources, or was reset",
	-6:  "the driver ran out of this machine's memory",
	-11: "the driver could not compile the kernel",
	-14: "an earlier command failed on the device",
	-36: "the driver has lost its queue, as it does when a device is reset",
	-54: "the device cannot run work-groups this large",
	-61: "the device refuses a buffer this large",
}

// in makes an error of a status, unless it is success.
func (s Status) in(function string) error {
	if s == 0 {
		return nil
	}
	meaning, known := meanings[s]
	if !known {
		meaning = "the driver refused a call"
	}
	return fmt.Errorf("%s (%s gave OpenCL error %d)", meaning, function, s)
}

// text asks for a string of any length. One that cannot be had is empty.
func text(ask func(room size, value pointer, length *size) Status) string {
	var length size
	if ask(0, nil, &length) != 0 || length == 0 {
		return ""
	}
	bytes := make([]byte, length)
	if ask(length, pointer(&bytes[0]), nil) != 0 {
		return ""
	}
	return strings.Trim(string(bytes), "\x00 \n")
}
