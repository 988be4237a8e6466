package judge

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"

	"example.com/queens/internal/text/words"
)

// returnedBytes is how much of a value is kept as text.
const returnedBytes = 2000

// An answer is what a program returned for one case.
type answer struct {
	text   string
	count  string     // in decimal; empty if the value has no count, or too many boards to read
	boards [][]string // rows that were lists of characters are joined
	more   bool       // there were more boards than were read
	notes  []string   // on how a command's output was read

	fault     *Fault // the first thing wrong with its shape
	cause     Cause  // the habit which that shows, if any
	misshapen bool   // it is not even a list of lists of strings
}

// exceeds reports whether the answer is of more than so many solutions.
func (a *answer) exceeds(solutions int) bool {
	count, _ := strconv.Atoi(a.count) // 0 if there is none, and the largest int if it is too large
	return a.more || count > solutions
}

func (a *answer) misshape(cause Cause, number int, format string, args ...any) {
	if a.misshapen = true; a.fault == nil {
		a.cause, a.fault = cause, &Fault{Kind: FaultShape, Number: number, Message: fmt.Sprintf(format, args...)}
	}
}

// decodeJSON reads what a harness wrote.
func decodeJSON(r io.Reader, problem Problem, n, maxBoards int) (*answer, error) {
	input := bufio.NewReader(r)
	start, _ := input.Peek(returnedBytes + 1) // it may well be shorter
	a := &answer{text: abridge(string(start), returnedBytes)}
	isList := strings.HasPrefix(a.text, "[")
	values := json.NewDecoder(input)
	values.UseNumber()
	switch {
	case isList && problem == Count:
		a.misshape("", 0, "The function returned a list, but it should return a whole number: how many solutions there are.")
		return a, nil
	case isList:
		return a, a.decodeBoards(values, n, maxBoards)
	}
	var value any
	if err := values.Decode(&value); err != nil {
		return nil, err
	}
	want := "a list of boards"
	if problem == Count {
		want = "a whole number"
		if number, ok := value.(json.Number); ok && a.takeCount(string(number)) {
			return a, nil
		}
	}
	var cause Cause
	if value == nil {
		cause = causeNoReturn
	}
	a.misshape(cause, 0, "The function returned %s, but it should return %s.", describe(value), want)
	return a, nil
}

// takeCount reports whether a text is a whole number, and if so makes that the count.
func (a *answer) takeCount(text string) bool {
	number, ok := new(big.Int).SetString(text, 10)
	if ok {
		a.count = abridge(number.String(), 40)
	}
	return ok
}

func (a *answer) decodeBoards(values *json.Decoder, n, maxBoards int) error {
	if _, err := values.Token(); err != nil {
		return err
	}
	for values.More() {
		if len(a.boards) == maxBoards {
			a.more = true
			return nil
		}
		var value any
		if err := values.Decode(&value); err != nil {
			return err
		}
		a.boards = append(a.boards, a.rowsOf(value, n))
	}
	a.count = strconv.Itoa(len(a.boards))
	return nil
}

// rowsOf makes what it can of the next board.
func (a *answer) rowsOf(value any, n int) []string {
	number := len(a.boards) + 1
	items, isList := value.([]any)
	if !isList {
		var cause Cause
		if row, ok := value.(string); ok && len(row) == n {
			cause = causeFlatList
		}
		a.misshape(cause, number, "Board %d is %s, but a board should be a list of %s.", number, describe(value), words.Count(n, "string"))
		return nil
	}
	rows := make([]string, len(items))
	for i, item := range items {
		var cause Cause
		switch item := item.(type) {
		case string:
			rows[i] = item
			continue
		case json.Number:
			if len(items) == n {
				cause = causeColumnNumbers
			}
		case []any:
			if row, ok := joinCharacters(item); ok {
				rows[i], cause = row, causeCharacterRows
			}
		}
		a.misshape(cause, number, "Row %d of board %d is %s, but a row should be one string, such as %q.", i, number, describe(item), sampleRow(n))
	}
	return rows
}

func joinCharacters(items []any) (string, bool) {
	var row strings.Builder
	for _, item := range items {
		character, ok := item.(string)
		if !ok || len(character) != 1 {
			return "", false
		}
		row.WriteString(character)
	}
	return row.String(), len(items) > 0
}

func sampleRow(n int) string { return "Q" + strings.Repeat(".", max(n-1, 0)) }

// describe names a value in the words of a sentence.
func describe(value any) string {
	text, _ := json.Marshal(value) // it came from JSON
	shown := abridge(string(text), 60)
	switch value := value.(type) {
	case nil:
		return "nothing (null)"
	case string:
		return "the string " + shown
	case json.Number:
		return "the number " + shown
	case []any:
		return "the list " + shown
	case map[string]any:
		if name := fmt.Sprint(value["other"]); name == "NaN" || strings.HasSuffix(name, "Infinity") {
			return name
		}
		return abridge(fmt.Sprint("a value of type ", value["other"]), 80)
	}
	return shown
}
