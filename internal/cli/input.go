package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/queens/board"
	"example.com/queens/internal/check"
	"example.com/queens/internal/text/parse"
	"example.com/queens/notation"
)

// maxEmptySize is the annotation in which a command keeps the largest N that it takes.
const maxEmptySize = "maxEmptySize"

// boardInput is the BOARD argument, with the flags that shape it.
type boardInput struct {
	reading readingFlags
	squares squareFlags
	maxSize int
	// unusedLabels, if set, takes the labels that match nothing, which are then no error.
	unusedLabels *[]string
}

// addTo gives cmd the flags. A bare N may be at most maxSize. A file or a board with
// constraints may be larger, and is for the job itself to refuse.
func (in *boardInput) addTo(cmd *cobra.Command, maxSize int) {
	if cmd.Annotations == nil {
		cmd.Annotations = map[string]string{}
	}
	cmd.Annotations[maxEmptySize] = strconv.Itoa(maxSize)
	in.maxSize = maxSize
	in.squares.addTo(cmd)
	in.reading.addTo(cmd)
}

// read returns the board that the arguments and flags describe, and notes how it was read.
func (in *boardInput) read(cmd *cobra.Command, args []string) (board.Board, error) {
	boards, err := in.readAll(cmd, args)
	if err == nil && len(boards) > 1 {
		err = fmt.Errorf("%s takes one board, but the input holds %d", cmd.Name(), len(boards))
	}
	if err != nil {
		return board.Board{}, err
	}
	return boards[0], nil
}

// readAll is read for a command that takes a file of several problems. There is at least one.
func (in *boardInput) readAll(cmd *cobra.Command, args []string) (boards []board.Board, err error) {
	switch {
	case len(args) == 0:
		return nil, fmt.Errorf("the board is missing: give a size from 0 to %d, a file, or - for standard input", in.maxSize)
	case len(args) > 1:
		return nil, fmt.Errorf("%s takes one board, but %q follows %q: a size from 0 to %d, a file, or - for standard input",
			cmd.Name(), args[1], args[0], in.maxSize)
	case wholeNumber.MatchString(args[0]):
		boards = make([]board.Board, 1)
		boards[0], err = in.emptyBoard(cmd, args[0])
	default:
		boards, err = in.readFile(cmd, args[0])
	}
	if err != nil {
		return nil, err
	}
	for i := range boards {
		if boards[i], err = in.squares.apply(boards[i]); err != nil {
			return nil, fmt.Errorf("%s%w", whichProblem(i, boards), err)
		}
		if len(boards[i].Queens) > 0 {
			if fault := check.Givens(boards[i]); fault != nil {
				note(cmd, "%s%v, so the board has no solution", whichProblem(i, boards), fault)
			}
		}
	}
	return boards, nil
}

// whichProblem opens a message about one of several problems.
func whichProblem(i int, boards []board.Board) string {
	if len(boards) == 1 {
		return ""
	}
	return fmt.Sprintf("problem %d: ", i+1)
}

var (
	wholeNumber = regexp.MustCompile(`^[-+]?\d+$`)
	otherNumber = regexp.MustCompile(`^[-+]?[\d.,_]*\d[\d.,_]*([eE][-+]?\d+)?$`)
)

func (in *boardInput) emptyBoard(cmd *cobra.Command, text string) (board.Board, error) {
	size, err := strconv.Atoi(text)
	most := in.maxSize
	if in.squares.any() {
		most = max(most, parse.MaxSize)
	}
	switch {
	case (err != nil || size > most) && most > in.maxSize:
		return board.Board{}, fmt.Errorf("the board size is %s, but with constraints it must be a whole number from 0 to %d", text, most)
	case err != nil || size < 0 || size > most:
		return board.Board{}, badSize(cmd, text)
	case in.reading.options != notation.Options{}:
		return board.Board{}, fmt.Errorf("%s is for a file, and the size %d has nothing to read: leave it out (to write numbers from 1, give --write-base 1)", in.reading.firstGiven(cmd), size)
	}
	return board.Board{Size: size}, nil
}

func (in *boardInput) readFile(cmd *cobra.Command, path string) ([]board.Board, error) {
	file, err := openInput(cmd, path)
	if errors.Is(err, fs.ErrNotExist) {
		if otherNumber.MatchString(path) {
			return nil, badSize(cmd, path)
		}
		return nil, fmt.Errorf("there is no file %q, and a board size must be a whole number from 0 to %d", path, in.maxSize)
	}
	if err != nil {
		return nil, err
	}
	defer file.close()
	boards, notes, err := notation.ReadProblems(file, in.reading.options)
	if unused, ok := errors.AsType[*parse.UnusedLabels](err); ok && in.unusedLabels != nil {
		*in.unusedLabels = unused.Names
	} else if err != nil {
		return nil, file.explain(err)
	}
	for _, text := range notes {
		note(cmd, "%s", parse.WithFlags(text))
	}
	return boards, nil
}

func badSize(cmd *cobra.Command, text string) error {
	most, takesSize := cmd.Annotations[maxEmptySize]
	if !takesSize {
		return fmt.Errorf("unknown flag %s (see '%s --help')", text, cmd.CommandPath())
	}
	return fmt.Errorf("the board size is %s, but it must be a whole number from 0 to %s", text, most)
}

// squareFlags are --queen and --block.
type squareFlags struct{ queens, blocks []string }

func (f *squareFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.queens, "queen", nil, "put a queen on this `SQUARE`: ROW,COLUMN from 0, such as 3,1, or a chess name, such as b4 (repeatable)")
	cmd.Flags().StringArrayVar(&f.blocks, "block", nil, "keep queens off this `SQUARE` (repeatable)")
}

func (f *squareFlags) any() bool { return len(f.queens)+len(f.blocks) > 0 }

// apply adds the squares to a board.
func (f *squareFlags) apply(b board.Board) (_ board.Board, err error) {
	if b.Queens, err = appendSquares(b.Queens, f.queens, b.Size); err != nil {
		return b, fmt.Errorf("--queen: %w", err)
	}
	if b.Blocked, err = appendSquares(b.Blocked, f.blocks, b.Size); err != nil {
		return b, fmt.Errorf("--block: %w", err)
	}
	return b, nil
}

func appendSquares(squares []board.Square, names []string, size int) ([]board.Square, error) {
	for _, name := range names {
		square, err := parse.Square(strings.Trim(name, "()[]"), size)
		if err != nil && !errors.Is(err, board.ErrOffBoard) && strings.ContainsAny(name, " ,;") {
			return nil, fmt.Errorf("%w; repeat the flag for each square", err)
		} else if err != nil {
			return nil, err
		}
		squares = append(squares, square)
	}
	return squares, nil
}
