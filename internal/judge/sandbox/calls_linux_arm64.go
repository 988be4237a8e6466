package sandbox

import "golang.org/x/sys/unix"

const auditArchitecture = unix.AUDIT_ARCH_AARCH64

// arm64 has only the newer form of each call.
var harmlessOldCalls, refusedOldCalls, oldOpenCalls []uint32
