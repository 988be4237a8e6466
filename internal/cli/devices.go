package cli

import (
	"errors"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"example.com/queens/internal/engine/device"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/engine/opencl"
	"example.com/queens/internal/text/words"
)

type deviceReport struct {
	Number   int    `json:"number"`
	Name     string `json:"name"`
	Driver   string `json:"driver"`
	GPU      bool   `json:"gpu"`
	Memory   int64  `json:"memory_bytes"`
	Unusable string `json:"unusable,omitempty"`
}

func newDevicesCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "devices",
		Short: "List the GPUs that can count, and why others cannot",
		Long: `List the devices that OpenCL offers, by the numbers that --device takes.

Each GPU is tried on a small board, which takes its driver some seconds the first time.`,
		Example: `  queens devices
  queens devices --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return listDevices(cmd, asJSON) },
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return cmd
}

func listDevices(cmd *cobra.Command, asJSON bool) error {
	all, err := opencl.Devices()
	if len(all) == 0 && err == nil {
		err = errors.New("no OpenCL driver offers a device")
	}
	if err != nil {
		note(cmd, "%v, so counts use the CPU", err)
	}
	reports := []deviceReport{}
	for _, d := range all {
		report := deviceReport{Number: d.Number, Name: d.Name, Driver: d.Driver, GPU: d.IsGPU, Memory: d.Memory}
		if err := device.Examine(cmd.Context(), d); cmd.Context().Err() != nil {
			return cmd.Context().Err()
		} else if err != nil {
			report.Unusable = err.Error()
		}
		reports = append(reports, report)
	}
	if asJSON {
		return printJSON(cmd, map[string]any{"devices": reports})
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, r := range reports {
		state := "ready"
		if r.Unusable != "" {
			state = "not used: " + r.Unusable
		}
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\n", r.Number, oneLine(r.Name), words.Bytes(r.Memory), oneLine(r.Driver), oneLine(state))
	}
	return table.Flush()
}

func addDeviceFlag(cmd *cobra.Command, text *string) {
	cmd.Flags().Func("device", "count on this `DEVICE`: cpu, gpu, or numbers from 'queens devices', such as 0,2 (default: every GPU, for a long count)", func(value string) error {
		*text = value
		_, err := device.ParseWish(value)
		return err
	})
	_ = cmd.RegisterFlagCompletionFunc("device", cobra.FixedCompletions([]string{device.CPU, device.GPU}, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if kernel.Named() == device.Kernel && !device.IsForced() {
			return fmt.Errorf("QUEENS_KERNEL is %q, but %w", device.Kernel, opencl.ErrNotLinked)
		}
		return nil
	}
}
