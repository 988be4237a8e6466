package board

// A Step is one move of the search that backtracks row by row. A square that is tried
// ends in a [Place] or a [Reject].
type Step struct {
	// Kind says which of the other fields count.
	Kind StepKind
	// Square is where the step happens, for every kind but Solved.
	Square Square
	// Given marks a Place or a Backtrack of a given queen, which really stands there throughout.
	Given bool
	// Reason is why a Reject refuses its square: OnBlocked, else OnExcluded, else Attack.
	Reason FaultKind
	// By is the queen that makes an Attack.
	By Square
	// Line is the one along which she attacks.
	Line Line
	// Columns is the board of a Solved. The step owns it.
	Columns Solution
}

// A StepKind says what a step does. The values appear in the command's output.
type StepKind string

// The kinds of step.
const (
	Place     StepKind = "place"     // a queen is put on a safe square
	Reject    StepKind = "reject"    // a square is passed over
	Backtrack StepKind = "backtrack" // a queen is taken back
	Solved    StepKind = "solution"  // every row has a queen
)
