package opencl

import "unsafe"

const (
	readWrite = 1 // CL_MEM_READ_WRITE
	blocking  = 1 // so that the driver keeps no pointer into Go's memory
)

// A Queue runs commands in order, and owns its kernels and buffers. It is for one goroutine.
// After a failure it does nothing more, and [Read] reports that.
type Queue struct {
	device      *Device
	context, id Handle
	kernels     map[kernelName]Handle // each queue has its own, since their arguments are not safe to share
	buffers     map[string]Buffer
	err         error
}

type kernelName struct {
	program Program
	name    string
}

// A Buffer is some of the device's memory.
type Buffer struct {
	id    Handle
	bytes int64
}

// Local is an argument of so many bytes of local memory.
type Local int

// NewQueue makes one, which must be closed.
func (d *Device) NewQueue() *Queue {
	q := &Queue{device: d, kernels: map[kernelName]Handle{}, buffers: map[string]Buffer{}}
	if q.context, q.err = d.context(); q.err == nil {
		var status Status
		q.id = cl.CreateCommandQueue(q.context, d.id, 0, &status)
		q.err = status.in("clCreateCommandQueue")
	}
	return q
}

// Close frees all that the queue has. A driver that fails at that is past helping.
func (q *Queue) Close() {
	for _, b := range q.buffers {
		cl.ReleaseMemObject(b.id)
	}
	for _, kernel := range q.kernels {
		cl.ReleaseKernel(kernel)
	}
	if q.id != 0 {
		cl.ReleaseCommandQueue(q.id)
	}
}

// Buffer returns the queue's buffer of this name. If it has to grow, what it held is lost.
func (q *Queue) Buffer(name string, bytes int64) Buffer {
	old, exists := q.buffers[name]
	if q.err != nil || old.bytes >= bytes {
		return old
	}
	if exists {
		cl.ReleaseMemObject(old.id) // the driver keeps it until its commands are done
		delete(q.buffers, name)
	}
	var status Status
	bytes = max(bytes, min(bytes+bytes/8, q.device.LargestBuffer))
	b := Buffer{cl.CreateBuffer(q.context, readWrite, size(bytes), nil, &status), bytes}
	if q.err = status.in("clCreateBuffer"); q.err == nil {
		q.buffers[name] = b
	}
	return b
}

func bytesOf[T any](data []T) size { return size(len(data)) * unsafe.Sizeof(data[0]) }

// Write copies some data, which must not be empty, to the buffer of this name.
func Write[T any](q *Queue, name string, data []T) Buffer {
	b := q.Buffer(name, int64(bytesOf(data)))
	if q.err == nil {
		q.err = cl.EnqueueWriteBuffer(q.id, b.id, blocking, 0, bytesOf(data), pointer(&data[0]), 0, nil, nil).in("clEnqueueWriteBuffer")
	}
	return b
}

// Read waits for the commands so far, and copies the start of a buffer.
func Read[T any](q *Queue, b Buffer, data []T) error {
	if q.err == nil {
		q.err = cl.EnqueueReadBuffer(q.id, b.id, blocking, 0, bytesOf(data), pointer(&data[0]), 0, nil, nil).in("clEnqueueReadBuffer")
	}
	return q.err
}

// A Grid is Across by Down work-groups, each of Width work-items.
type Grid struct{ Width, Across, Down int }

// Run enqueues a kernel. Each argument is a Buffer, a Local, or an int that is passed as a uint.
func (q *Queue) Run(program Program, name string, grid Grid, arguments ...any) {
	kernel := q.kernel(kernelName{program, name})
	for i := 0; i < len(arguments) && q.err == nil; i++ {
		q.err = setArgument(kernel, uint32(i), arguments[i]).in("clSetKernelArg")
	}
	if q.err == nil {
		all, group := [2]size{size(grid.Width * grid.Across), size(grid.Down)}, [2]size{size(grid.Width), 1}
		q.err = cl.EnqueueNDRangeKernel(q.id, kernel, 2, nil, &all[0], &group[0], 0, nil, nil).in("clEnqueueNDRangeKernel")
	}
}

func (q *Queue) kernel(name kernelName) Handle {
	kernel, made := q.kernels[name]
	if !made && q.err == nil {
		var status Status
		kernel = cl.CreateKernel(Handle(name.program), name.name, &status)
		if q.err = status.in("clCreateKernel"); q.err == nil {
			q.kernels[name] = kernel
		}
	}
	return kernel
}

func setArgument(kernel Handle, index uint32, argument any) Status {
	switch a := argument.(type) {
	case Buffer:
		return cl.SetKernelArg(kernel, index, unsafe.Sizeof(a.id), pointer(&a.id))
	case Local:
		return cl.SetKernelArg(kernel, index, size(a), nil)
	}
	value := uint32(argument.(int))
	return cl.SetKernelArg(kernel, index, unsafe.Sizeof(value), pointer(&value))
}
