package judge

import (
	"bufio"
	"io"
	"regexp"
	"strings"
)

// wholeNumber allows a label around it, as in "Solutions: 92".
var wholeNumber = regexp.MustCompile(`^[^\d-]*(-?\d+)\D*$`)

// decodeOutput reads what a command printed.
func decodeOutput(r io.Reader, problem Problem, _, _ int) (*answer, error) {
	input := bufio.NewReader(r)
	start, _ := input.Peek(returnedBytes + 1) // it may well be shorter
	a := &answer{text: strings.TrimRight(abridge(string(start), returnedBytes), "\r\n")}
	if problem == List {
		return nil, refuse(ErrBadRequest, "a command's boards cannot be read yet")
	}
	if match := wholeNumber.FindStringSubmatch(a.text); match != nil && len(start) <= returnedBytes {
		a.count = match[1]
	} else {
		a.misshape("", 0, "The output should be one whole number, but it is %q.", abridge(a.text, 80))
	}
	return a, nil
}
