package verdict

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/text/lazy"
	"example.com/queens/internal/text/words"
)

// ReturnedBytes is how much of a value is kept as text.
const ReturnedBytes = 2000

// An Answer is what a program returned for one case.
type Answer struct {
	Text   string
	Count  string     // in decimal; empty if the value has no count, or too many boards to read
	Boards [][]string // rows that were lists of characters are joined
	More   bool       // there were more boards than were read

	// Of a whole program.
	Placed []board.Board // in place of Boards, which are drawn only if they are small
	Total  string        // that it printed beside its boards
	Some   bool          // its boards are only some of those that it counted

	spelling  *strings.Replacer // of null, true and false in the program's language, or nil
	fault     *Fault            // the first thing wrong with its shape
	Cause     Cause             // the habit which that shows, if any
	Misshapen bool              // it is not even a list of lists of strings
}

// Exceeds reports whether the answer is of more than so many solutions.
func (a *Answer) Exceeds(solutions int) bool {
	count, _ := strconv.Atoi(a.Count) // 0 if there is none, and the largest int if it is too large
	return a.More || count > solutions
}

// misshape records that the answer is not of the form that was asked for.
func (a *Answer) misshape(cause Cause, number int, format string, args ...any) {
	if a.Misshapen = true; a.fault == nil {
		a.Cause, a.fault = cause, &Fault{Kind: FaultShape, Number: number, Message: fmt.Sprintf(format, args...)}
	}
}

// decodeJSON reads what a harness wrote.
func decodeJSON(r io.Reader, problem Problem, n, maxBoards int, spelling *strings.Replacer) (*Answer, error) {
	input := bufio.NewReader(r)
	start, _ := input.Peek(ReturnedBytes + 1) // it may well be shorter
	a := &Answer{spelling: spelling}
	a.Text = a.respell(Abridge(string(start), ReturnedBytes))
	isList := strings.HasPrefix(a.Text, "[")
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
		cause = CauseNoReturn
	}
	a.misshape(cause, 0, "The function returned %s, but it should return %s.", a.describe(value), want)
	return a, nil
}

// takeCount reports whether a text is a whole number, and if so makes that the count.
func (a *Answer) takeCount(text string) bool {
	number, ok := new(big.Int).SetString(text, 10)
	if ok {
		a.Count = Abridge(number.String(), 40)
	}
	return ok
}

func (a *Answer) decodeBoards(values *json.Decoder, n, maxBoards int) error {
	if _, err := values.Token(); err != nil {
		return err
	}
	for values.More() {
		if len(a.Boards) == maxBoards {
			a.More = true
			return nil
		}
		var value any
		if err := values.Decode(&value); err != nil {
			return err
		}
		a.Boards = append(a.Boards, a.rowsOf(value, n))
	}
	a.Count = strconv.Itoa(len(a.Boards))
	return nil
}

// rowsOf makes what it can of the next board.
func (a *Answer) rowsOf(value any, n int) []string {
	number := len(a.Boards) + 1
	items, isList := value.([]any)
	if !isList {
		var cause Cause
		if row, ok := value.(string); ok && len(row) == n {
			cause = CauseFlatList
		}
		a.misshape(cause, number, "Board %d is %s, but a board should be a list of %s.", number, a.describe(value), words.Count(n, "string"))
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
				cause = CauseColumnNumbers
			}
		case []any:
			if row, ok := joinCharacters(item); ok {
				rows[i], cause = row, CauseCharacterRows
			}
		}
		a.misshape(cause, number, "Row %d of board %d is %s, but a row should be one string, such as %q.", i, number, a.describe(item), sampleRow(n))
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

var stringOrWord = lazy.Compile(`"(?:\\.|[^"\\])*"?|\w+`)

func (a *Answer) respell(text string) string {
	if a.spelling == nil {
		return text
	}
	return stringOrWord().ReplaceAllStringFunc(text, func(token string) string {
		if token[0] == '"' {
			return token
		}
		return a.spelling.Replace(token)
	})
}

// describe names a value in the words of a sentence.
func (a *Answer) describe(value any) string {
	text, _ := json.Marshal(value) // it came from JSON
	shown := Abridge(a.respell(string(text)), 60)
	switch value := value.(type) {
	case nil:
		return "nothing (" + shown + ")"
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
		return Abridge(fmt.Sprint("a value of type ", value["other"]), 80)
	}
	return shown
}
