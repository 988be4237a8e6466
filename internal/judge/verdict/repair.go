package verdict

// A Repair is a small edit after which the program was accepted.
type Repair struct {
	Line   int    `json:"line"`   // from 1
	Before string `json:"before"` // the whole text of that line, or of the lines of a block that is moved
	After  string `json:"after"`  // what takes its place: nothing, a line, or several
	Slip   string `json:"slip"`   // the kind of mistake, in words that do not give the edit away
}
