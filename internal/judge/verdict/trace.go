package verdict

// The bounds of a trace.
const (
	MaxTraceN     = 8
	MaxTraceSteps = 10_000
	MaxTraceDepth = 100 // of calls
)

// A Step is the moment before a line of the user's file runs, or at which a call returns from it.
type Step struct {
	Line      int        `json:"line"`
	Queens    [][2]int   `json:"queens"`            // each a row and a column, from 0
	Function  string     `json:"function"`          // empty outside any
	Depth     int        `json:"depth"`             // how many of the user's calls are open
	Returns   bool       `json:"returns,omitempty"` // the line has run, and the call ends
	Variables []Variable `json:"variables"`         // the function's own first
}

// A Variable is a name with the start of its value, as the language would write that.
type Variable struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A Watch is what a trace shows.
type Watch struct {
	N        int        `json:"n,omitempty"`
	Summary  string     `json:"summary"`            // what was followed, or why nothing was
	Variable string     `json:"variable,omitempty"` // the one that holds the queens, if one does
	Cut      bool       `json:"cut,omitempty"`      // the run went on past the last step
	Wrong    *WrongStep `json:"wrong_step,omitempty"`
}

// A WrongKind says what is wrong with a step.
type WrongKind string

// The kinds of wrong step.
const (
	WrongAttacked WrongKind = "attacked"       // the queen on Square stays, though it is attacked
	WrongUntried  WrongKind = "never-tried"    // Square is safe, and the search leaves without it
	WrongKept     WrongKind = "not-taken-back" // the search has left the queen on Square behind
	WrongError    WrongKind = "error"          // the program stops with one, and no earlier step is wrong
)

// A WrongStep is the first step that a right search would not take.
type WrongStep struct {
	Step    int       `json:"step"` // its index in the trace
	Kind    WrongKind `json:"kind"`
	Square  *[2]int   `json:"square,omitempty"`
	By      *[2]int   `json:"by,omitempty"` // the queen that attacks it
	Message string    `json:"message"`
	Place             // of the step
}
