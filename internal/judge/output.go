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
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/words"
	"example.com/queens/notation"
)

// anyNumber skips the size and the time in a label such as "N = 8: 92" or "8-queens has 92 solutions (3 ms)".
var anyNumber = regexp.MustCompile(`(?i)\bn\s*=\s*-?\d+|\d+\s*[x×]\s*\d+|\d+[ -]queens?\b` +
	`|\d[\d.]*(?:e-\d+)? ?(?:[mµun]?s|(?:milli|micro|nano)?sec(?:ond)?s?)\b|(-?\d+(?:,\d{3})*(?:\.\d+)?)`)

// decodeOutput reads what the command printed.
func (c *command) decodeOutput(r io.Reader, problem Problem, n, maxBoards int) (*verdict.Answer, error) {
	input := bufio.NewReader(r)
	start, _ := input.Peek(verdict.ReturnedBytes + 1) // it may well be shorter
	a := &verdict.Answer{Text: strings.TrimRight(verdict.Abridge(string(start), verdict.ReturnedBytes), "\r\n")}
	if problem == List {
		if n <= 0 {
			return a, nil
		}
		return a, readBoards(a, input, c.reading, n, maxBoards)
	}
	var numbers []string
	for _, match := range anyNumber.FindAllStringSubmatch(a.Text, -1) {
		if match[1] != "" {
			numbers = append(numbers, strings.ReplaceAll(match[1], ",", ""))
		}
	}
	switch {
	case strings.TrimSpace(a.Text) == "":
		a.Misshape("", 0, "Nothing came on standard output, where the number of solutions should be.")
	case len(numbers) != 1 || len(start) > verdict.ReturnedBytes || !a.TakeCount(numbers[0]):
		a.Misshape("", 0, "The output should be one whole number, but it is %q. Anything else belongs on standard error.", verdict.Abridge(a.Text, 80))
	}
	return a, nil
}

func readBoards(a *verdict.Answer, input io.Reader, options notation.Options, n, maxBoards int) error {
	options.Size = &n
	boards := notation.NewReader(input, options)
	defer func() { a.Notes = boards.Notes() }()
	for len(a.Boards) < maxBoards {
		b, err := boards.Next()
		if shape, ok := errors.AsType[*notation.ShapeError](err); ok {
			a.Boards = append(a.Boards, nil)
			a.Misshape("", len(a.Boards), "Board %d of the output has the wrong shape: %v.", len(a.Boards), shape)
		} else if unreadable, ok := errors.AsType[*notation.ReadError](err); ok {
			a.Misshape("", 0, "The output cannot be read as boards: %v.", unreadable)
			return nil
		} else if errors.Is(err, io.EOF) {
			if a.Count = strconv.Itoa(len(a.Boards)); boards.Omitted() > 0 {
				a.Misshape("", 0, "The output leaves out %s, as console.log does with a long array. Print JSON.stringify of it.", words.Count(boards.Omitted(), "board"))
			}
			return nil
		} else if err != nil {
			return err
		} else {
			a.Boards = append(a.Boards, rowsOfBoard(b))
		}
	}
	a.More = true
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
