package geometry

import (
	"reflect"
	"testing"

	"example.com/queens/board"
)

func TestImages(t *testing.T) {
	for _, class := range [][]board.Solution{
		{{0}},
		{{1, 3, 0, 2}, {2, 0, 3, 1}},
		{{0, 2, 4, 1, 3}, {4, 1, 3, 0, 2}, {1, 3, 0, 2, 4}, {2, 4, 1, 3, 0}, {4, 2, 0, 3, 1}, {2, 0, 3, 1, 4}, {3, 1, 4, 2, 0}, {0, 3, 1, 4, 2}},
	} {
		if got := Images(class[0]); !reflect.DeepEqual(got, class) {
			t.Errorf("got %v, want %v", got, class)
		}
	}
}
