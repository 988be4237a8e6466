package main

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
)

// processorName asks Linux, macOS and Windows in turn, each in its own way.
func processorName() string {
	if info, err := os.ReadFile("/proc/cpuinfo"); err == nil {
		fields := map[string]string{}
		for line := range strings.Lines(string(info)) {
			key, value, _ := strings.Cut(line, ":")
			fields[strings.TrimSpace(key)] = strings.TrimSpace(value)
		}
		if name := fields["model name"]; name != "" {
			// A virtual machine often gives only the brand as the name.
			return name + " (family " + fields["cpu family"] + ", model " + fields["model"] + ")"
		}
	}
	if name, err := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output(); err == nil {
		return strings.TrimSpace(string(name))
	}
	if name := os.Getenv("PROCESSOR_IDENTIFIER"); name != "" {
		return name
	}
	return "an unnamed " + runtime.GOARCH + " processor"
}
