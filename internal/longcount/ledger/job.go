// Package ledger keeps the durable record of a long count: a text file with a header
// that names the job, and then one checksummed line for each finished unit.
// docs/ledger-format.md defines the format.
//
// A ledger only ever grows at its end, and every line stands alone. So a crash can
// cost only lines, never their meaning, and a lost line only means that its unit is
// counted again. A unit may be run more than once: trust.go says what follows from that.
package ledger

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/queens/board"
	"example.com/queens/internal/engine/colour"
	"example.com/queens/internal/engine/kernel"
	"example.com/queens/internal/geometry"
)

// Format is the version of the format that this release reads and writes.
const Format = 1

const (
	magic        = "queens-ledger"
	headerLayout = magic + " 1 size=%d open=%s scheme=%s units=%d scale=%d"
	allOpen      = "all"
	// maxUnits bounds the memory that a header can ask for.
	maxUnits = 1 << 28
)

// Why a file cannot serve as the ledger of a job.
var (
	ErrNotLedger   = errors.New("not a ledger")
	ErrNewerFormat = errors.New("a ledger in a newer format")
	ErrOtherJob    = errors.New("the ledger of another job")
	ErrOtherScheme = errors.New("another unit scheme")
)

// A Job says what is counted and how it is cut into units. Equal jobs have equal subtotals.
type Job struct {
	Size   int
	Open   string // "all", or the open columns of each row in hexadecimal
	Scheme string
	Units  int
	Scale  int
}

// Describe names the count that a plan makes.
func Describe(plan *colour.Plan) Job {
	return Job{len(plan.Open), formatOpen(plan.Open), colour.Scheme, plan.Units(), plan.Scale()}
}

// Plan rebuilds the count that the job describes. It fails with ErrOtherScheme
// unless this release cuts the board into the same units.
func (j Job) Plan(k *kernel.Kernel) (*colour.Plan, error) {
	open, err := j.OpenSquares()
	if err != nil {
		return nil, err
	}
	if j.Scheme != colour.Scheme {
		return nil, fmt.Errorf("%w: the job is cut by %q, but this release knows only %q", ErrOtherScheme, j.Scheme, colour.Scheme)
	}
	plan := colour.NewPlan(open, k)
	if ours := Describe(plan); ours != j {
		return nil, fmt.Errorf("%w: the job has %d units in scale %d, but this release cuts it into %d in scale %d",
			ErrOtherScheme, j.Units, j.Scale, ours.Units, ours.Scale)
	}
	return plan, nil
}

// EmptyBoard reports whether every square is open.
func (j Job) EmptyBoard() bool { return j.Open == allOpen }

// ID is a short name for the job: the checksum of its header.
func (j Job) ID() string { return fmt.Sprintf("%08x", j.seed()) }

// String names the job for a person.
func (j Job) String() string {
	if j.EmptyBoard() {
		return fmt.Sprintf("n=%d", j.Size)
	}
	return fmt.Sprintf("n=%d with constraints (job %s)", j.Size, j.ID())
}

// Header is the first line of the job's ledger, without its line end.
func (j Job) Header() string { return j.headerText() + " " + j.ID() }

func (j Job) headerText() string {
	return fmt.Sprintf(headerLayout, j.Size, j.Open, j.Scheme, j.Units, j.Scale)
}

// ParseHeader is the inverse of Header.
func ParseHeader(line string) (Job, error) {
	words := strings.Fields(line)
	if len(words) < 2 || words[0] != magic {
		return Job{}, fmt.Errorf("%w: it does not begin with %q and a version", ErrNotLedger, magic)
	}
	if version, err := strconv.Atoi(words[1]); err == nil && version > Format {
		return Job{}, fmt.Errorf("%w (%d): this release reads format %d, so use a newer one", ErrNewerFormat, version, Format)
	}
	var j Job
	_, err := fmt.Sscanf(line, headerLayout, &j.Size, &j.Open, &j.Scheme, &j.Units, &j.Scale)
	if err == nil {
		_, err = j.OpenSquares()
	}
	if err != nil || j.Header() != line || strings.ContainsFunc(j.Scheme, isNotVisible) || j.Units < 0 || j.Units > maxUnits || j.Scale < 1 {
		return Job{}, fmt.Errorf("%w, or its first line is damaged: any ledger of the same job has that line to copy", ErrNotLedger)
	}
	return j, nil
}

// requireSame explains how the job that a file holds differs from the one that is wanted.
func requireSame(found, wanted Job) error {
	switch {
	case found == wanted:
		return nil
	case found.Size != wanted.Size || found.Open != wanted.Open:
		return fmt.Errorf("%w: it counts %v, not %v", ErrOtherJob, found, wanted)
	}
	return fmt.Errorf("%w: it has %w (%q with %d units, not %q with %d)",
		ErrOtherJob, ErrOtherScheme, found.Scheme, found.Units, wanted.Scheme, wanted.Units)
}

func formatOpen(open []geometry.ColumnSet) string {
	rows, all := make([]string, len(open)), true
	for row, columns := range open {
		rows[row] = strconv.FormatUint(uint64(columns), 16)
		all = all && columns == geometry.AllColumns(len(open))
	}
	if all {
		return allOpen
	}
	return strings.Join(rows, ",")
}

// OpenSquares gives the columns of each row in which its queen may stand.
func (j Job) OpenSquares() ([]geometry.ColumnSet, error) {
	if err := geometry.Validate(board.Board{Size: j.Size}, geometry.MaxNarrow); err != nil {
		return nil, err
	}
	open := geometry.OpenSquares(board.Board{Size: j.Size})
	if rows := strings.Split(j.Open, ","); !j.EmptyBoard() && len(rows) == j.Size {
		for row, text := range rows {
			columns, _ := strconv.ParseUint(text, 16, 32) // a bad number does not survive the way back
			open[row] &= geometry.ColumnSet(columns)
		}
	}
	if formatOpen(open) != j.Open {
		return nil, fmt.Errorf("%q does not give the open squares of a board of size %d", j.Open, j.Size)
	}
	return open, nil
}
