// Queens lists, counts, checks and completes N-Queens boards.
package main

import (
	"os"

	"example.com/queens/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
