package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/queens/internal/board"
)

// maxEmptySize is the annotation in which a command keeps the largest N that it takes.
const maxEmptySize = "maxEmptySize"

// boardInput is the BOARD argument, with the flags that shape it.
type boardInput struct{}

// addTo gives cmd the flags. A bare N may be at most maxSize.
func (in *boardInput) addTo(cmd *cobra.Command, maxSize int) {
	cmd.Annotations = map[string]string{maxEmptySize: strconv.Itoa(maxSize)}
}

// read returns the board that the arguments and flags describe.
func (in *boardInput) read(cmd *cobra.Command, args []string) (board.Board, error) {
	if len(args) != 1 {
		return board.Board{}, badSize(cmd, "missing")
	}
	size, err := strconv.Atoi(args[0])
	if err != nil {
		return board.Board{}, badSize(cmd, args[0])
	}
	return board.Board{Size: size}, nil
}

func badSize(cmd *cobra.Command, text string) error {
	return fmt.Errorf("the board size is %s, but it must be a whole number from 0 to %s", text, cmd.Annotations[maxEmptySize])
}
