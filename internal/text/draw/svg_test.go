package draw

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"example.com/queens/board"
)

// marksOf parses a sheet as XML, and lists what is placed on its boards.
func marksOf(t *testing.T, boards ...board.Board) (marks []string) {
	t.Helper()
	var sheet Sheet
	for _, b := range boards {
		if err := sheet.Add(b); err != nil {
			t.Fatal(err)
		}
	}
	var text strings.Builder
	if err := sheet.WriteSVG(&text); err != nil {
		t.Fatal(err)
	}
	defined := map[string]bool{}
	for decoder := xml.NewDecoder(strings.NewReader(text.String())); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return marks
		} else if err != nil {
			t.Fatal(err)
		}
		element, _ := token.(xml.StartElement)
		has := map[string]string{}
		for _, attribute := range element.Attr {
			has[attribute.Name.Local] = attribute.Value
		}
		switch {
		case defined["#"+has["id"]] || has["href"] != "" && !defined[has["href"]]:
			t.Fatalf("%v is defined twice, or not at all", has)
		case has["id"] != "":
			defined["#"+has["id"]] = true
		case has["href"] != "":
			marks = append(marks, strings.TrimSpace(has["href"]+" "+has["x"]+" "+has["y"]))
		case has["class"] == "excluded":
			marks = append(marks, has["d"])
		}
	}
}

func TestSVGMarks(t *testing.T) {
	problem := board.Board{
		Size: 4, Queens: []board.Square{{Row: 0, Column: 1}}, Blocked: []board.Square{{Row: 3, Column: 2}},
		Excluded: []board.Diagonal{{Index: 1, Rising: true}, {Index: 6, Rising: true}, {Index: 1}, {Index: 6}},
	}
	want := []string{"#board4", "M200 0L0 200", "M400 300L300 400", "M200 0L400 200", "M0 300L100 400", "#blocked 200 300", "#queen 100 0"}
	if got := marksOf(t, problem); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	one := Position(board.Solution{0})
	want = []string{"#board1", "#queen 0 0", "#board0", "#board1", "#queen 0 0"}
	if got := marksOf(t, one, board.Board{}, one); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := marksOf(t); got != nil {
		t.Errorf("an empty sheet has %q", got)
	}
}

func TestSheetLimits(t *testing.T) {
	for want, b := range map[int]board.Board{
		0:              {Size: maxSheetSize + 1},
		maxSheetBoards: {Size: 1},
		2:              {Size: 1, Blocked: make([]board.Square, maxSheetMarks/2)},
	} {
		var sheet Sheet
		added := 0
		for added <= want && sheet.Add(b) == nil {
			added++
		}
		if added != want {
			t.Errorf("took %d boards, want %d", added, want)
		}
	}
}

func TestSheetKeepsItsOwnCopy(t *testing.T) {
	var sheet Sheet
	b := Position(board.Solution{0})
	if err := sheet.Add(b); err != nil {
		t.Fatal(err)
	}
	if b.Queens[0].Row++; sheet.boards[0].Queens[0].Row != 0 {
		t.Error("the caller's change reached the sheet")
	}
}
