package judge

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/text/words"
	"example.com/queens/notation"
)

// anyNumber skips the size and the time in a label such as "N = 8: 92" or "8-queens has 92 solutions (3 ms)".
var anyNumber = regexp.MustCompile(`(?i)\bn\s*=\s*-?\d+|\d+\s*[x×]\s*\d+|\d+[ -]queens?\b` +
	`|\d[\d.]*(?:e-\d+)? ?(?:[mµun]?s|(?:milli|micro|nano)?sec(?:ond)?s?)\b|(-?\d+(?:,\d{3})*(?:\.\d+)?)`)

// decodeOutput reads what the command printed.
func (c *command) decodeOutput(r io.Reader, problem Problem, n, maxBoards int) (*answer, error) {
	input := bufio.NewReader(r)
	start, _ := input.Peek(returnedBytes + 1) // it may well be shorter
	a := &answer{text: strings.TrimRight(abridge(string(start), returnedBytes), "\r\n")}
	if problem == List {
		if n <= 0 {
			return a, nil
		}
		return a, a.readBoards(input, c.reading, n, maxBoards)
	}
	var numbers []string
	for _, match := range anyNumber.FindAllStringSubmatch(a.text, -1) {
		if match[1] != "" {
			numbers = append(numbers, strings.ReplaceAll(match[1], ",", ""))
		}
	}
	switch {
	case strings.TrimSpace(a.text) == "":
		a.misshape("", 0, "Nothing came on standard output, where the number of solutions should be.")
	case len(numbers) != 1 || len(start) > returnedBytes || !a.takeCount(numbers[0]):
		a.misshape("", 0, "The output should be one whole number, but it is %q. Anything else belongs on standard error.", abridge(a.text, 80))
	}
	return a, nil
}

func (a *answer) readBoards(input io.Reader, options notation.Options, n, maxBoards int) error {
	options.Size = &n
	boards := notation.NewReader(input, options)
	defer func() { a.notes = boards.Notes() }()
	for len(a.boards) < maxBoards {
		b, err := boards.Next()
		if shape, ok := errors.AsType[*notation.ShapeError](err); ok {
			a.boards = append(a.boards, nil)
			a.misshape("", len(a.boards), "Board %d of the output has the wrong shape: %v.", len(a.boards), shape)
		} else if unreadable, ok := errors.AsType[*notation.ReadError](err); ok {
			a.misshape("", 0, "The output cannot be read as boards: %v.", unreadable)
			return nil
		} else if errors.Is(err, io.EOF) {
			if a.count = strconv.Itoa(len(a.boards)); boards.Omitted() > 0 {
				a.misshape("", 0, "The output leaves out %s, as console.log does with a long array. Print JSON.stringify of it.", words.Count(boards.Omitted(), "board"))
			}
			return nil
		} else if err != nil {
			return err
		} else {
			a.boards = append(a.boards, rowsOfBoard(b))
		}
	}
	a.more = true
	return nil
}

func rowsOfBoard(b board.Board) []string {
	squares := bytes.Repeat([]byte{'.'}, b.Size*b.Size)
	for _, queen := range b.Queens {
		squares[queen.Row*b.Size+queen.Column] = 'Q'
	}
	rows, text := make([]string, b.Size), string(squares)
	for row := range rows {
		rows[row] = text[row*b.Size:][:b.Size]
	}
	return rows
}
