package page

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/queens"
	"example.com/queens/board"
	"example.com/queens/internal/geometry"
	"example.com/queens/internal/text/draw"
	"example.com/queens/notation"
)

const (
	maxPage     = 120        // boards on a page of the gallery
	maxOffset   = 20_000_000 // a page is reached by listing all that come before it
	maxDownload = 100_000    // boards
)

// A selection is a run of the solutions of a board, in their order.
type selection struct {
	Board   Board `json:"board"`
	Classes bool  `json:"classes"` // only the first of each symmetry class
	Offset  int   `json:"offset"`
	Limit   int   `json:"limit"`
}

// list returns the solutions selected, and whether more follow.
func (s selection) list(ctx context.Context, most int) (found []board.Solution, more bool, err error) {
	b, err := s.Board.valid()
	switch {
	case err != nil:
		return nil, false, err
	case s.Offset < 0 || s.Limit < 1 || s.Limit > most:
		return nil, false, fmt.Errorf("ask for 1 to %d boards, from an offset of 0 or more", most)
	case s.Offset > maxOffset:
		return nil, false, setbackf("the gallery goes as far as the first %d million boards: queens list has no such limit", maxOffset/1_000_000)
	}
	skipped := 0
	for solution, err := range queens.Solutions(ctx, b, queens.ListOptions{Unique: s.Classes}) {
		switch {
		case err != nil:
			return nil, false, err
		case skipped < s.Offset:
			skipped++
		case len(found) == s.Limit:
			return found, true, nil
		default:
			found = append(found, slices.Clone(solution))
		}
	}
	return found, false, nil
}

// A galleryPage has one group for each solution selected: itself, or its whole class.
type galleryPage struct {
	Groups [][]board.Solution `json:"groups"`
	More   bool               `json:"more"`
}

func gallery(ctx context.Context, s selection, _ *Reply) (galleryPage, error) {
	found, more, err := s.list(ctx, maxPage)
	group := func(solution board.Solution) []board.Solution { return []board.Solution{solution} }
	if s.Classes {
		group = geometry.Images
	}
	return galleryPage{each(found, group), more}, err
}

type downloadQuestion struct {
	selection        // with no limit, it is every solution
	Format    string `json:"format"`
}

// download answers with the text of a file. It never passes off a part as the whole.
func download(ctx context.Context, q downloadQuestion, _ *Reply) (string, error) {
	format, err := notation.ParseFormat(q.Format)
	if err != nil {
		return "", err
	}
	wantsAll := q.Limit == 0
	if wantsAll {
		q.Limit = maxDownload
	}
	found, more, err := q.list(ctx, maxDownload)
	if err != nil {
		return "", err
	}
	if wantsAll && more {
		return "", setbackf("that is more than %d boards: download a page, or use queens list", maxDownload)
	}
	if len(found) == 0 && q.Offset > 0 {
		return "", setbackf("the file would be empty, since the solutions end before this page")
	}
	if len(found) == 0 {
		return "", setbackf("the file would be empty, since this board has no solution")
	}
	var text strings.Builder
	if format == notation.SVG { // a sheet numbers its boards, as the gallery does
		sheet := draw.Sheet{Skipped: q.Offset}
		for _, solution := range found {
			if err := sheet.Add(draw.Position(solution)); err != nil {
				return "", setbackf("the svg format cannot hold %w", err)
			}
		}
		err = sheet.WriteSVG(&text)
		return text.String(), err
	}
	writer := notation.NewWriter(&text, format)
	for _, solution := range found {
		if err := writer.Write(solution); err != nil {
			return "", Setback{err}
		}
	}
	err = writer.Close()
	return text.String(), err
}
