package cli

import (
	"context"
	"io"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"example.com/queens/board"
	"example.com/queens/internal/text/draw"
	"example.com/queens/notation"
)

// flushEvery bounds how long a board waits in the buffer while the next one is sought.
const flushEvery = 25 * time.Millisecond

// A boardSink takes the boards of a command, and draws them or writes them in a format.
type boardSink struct {
	cmd     *cobra.Command
	out     io.Writer
	base    int // of columns and pairs
	picture draw.Options

	// mu lets a timer flush while the producer is busy. Uncontended, it costs less than a look at the clock.
	mu      sync.Mutex
	format  notation.Format  // empty until it is chosen, by the user or by the first board
	writer  *notation.Writer // nil until then
	drawing bool             // the boards go to a person, as pictures
	drawn   int
}

func newBoardSink(cmd *cobra.Command, out io.Writer, format notation.Format, base int) *boardSink {
	s := &boardSink{cmd: cmd, out: out, base: base, picture: drawOptions(out), drawing: format == "" && isTerminal(out)}
	if format != "" {
		s.use(format)
	}
	return s
}

func (s *boardSink) use(format notation.Format) {
	s.format, s.writer, s.drawing = format, notation.NewWriter(s.out, format), false
	if s.base != 0 {
		_ = s.writer.SetBase(s.base) // the flags have been checked
	}
}

// fill runs produce, flushing by the clock meanwhile, and ends the document if all went well.
func (s *boardSink) fill(ctx context.Context, produce func(context.Context, *boardSink) error) error {
	ctx, cancel := context.WithCancel(ctx)
	var flusher sync.WaitGroup
	flusher.Go(func() {
		defer cancel()
		ticker := time.NewTicker(flushEvery)
		defer ticker.Stop()
		for ctx.Err() == nil && s.flush() == nil {
			select {
			case <-ticker.C:
			case <-ctx.Done():
			}
		}
	})
	err := produce(ctx, s)
	if err == nil {
		err = ctx.Err()
	}
	cancel()
	flusher.Wait()
	// After a failure the boards so far still go out, but a JSON array stays open, so that
	// no program takes a part for the whole. A failed flush is the cause of whatever else failed.
	if flushErr := s.flush(); flushErr != nil {
		return flushErr
	}
	if err != nil || s.writer == nil {
		return err
	}
	return s.writer.Close()
}

func (s *boardSink) flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.writer == nil {
		return nil
	}
	return s.writer.Flush()
}

// solution sends a board that has a queen in each row. It does not keep it.
func (s *boardSink) solution(solution board.Solution) (err error) {
	s.mu.Lock()
	if s.writer == nil && s.settle(len(solution), notation.Columns) {
		err = s.draw(draw.Position(solution))
	} else {
		err = s.writer.Write(solution)
	}
	s.mu.Unlock()
	return err
}

// board sends any board.
func (s *boardSink) board(b board.Board) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	ifLarge := notation.FEN // the shortest format that holds any queens, and the size
	if hasRules(b) {
		ifLarge = notation.Grid
	}
	if s.writer == nil && s.settle(b.Size, ifLarge) {
		return s.draw(b)
	}
	return s.writer.WriteBoard(b)
}

// hasRules reports whether b has more to it than a size and queens.
func hasRules(b board.Board) bool { return len(b.Blocked) > 0 || len(b.Excluded) > 0 }

// settle decides for a user who chose no format. It reports that a board of this size is to be
// drawn, or else chooses the format for it and all later ones.
func (s *boardSink) settle(size int, ifLarge notation.Format) (drawn bool) {
	switch fits := draw.Fits(size, s.picture); {
	case fits && s.drawing:
		return true
	case fits || ifLarge == notation.Grid:
		s.use(notation.Grid)
	default:
		s.use(ifLarge)
		note(s.cmd, "a board of size %d is too large to draw, so it is written as %s (see --format)", size, ifLarge)
	}
	return false
}

func (s *boardSink) draw(b board.Board) error {
	picture := draw.Board(b, s.picture)
	if s.drawn++; s.drawn > 1 {
		picture = "\n" + picture
	}
	_, err := io.WriteString(s.out, picture)
	return err
}
