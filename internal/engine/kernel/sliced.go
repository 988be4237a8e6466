package kernel

// The routines of the sliced tally, which tests one placement of a block against 1,024
// placements of another at once. Package colour has the method; the words are these.
//
//	lane    one placement, as one bit
//	cell    eight lanes that are tallied together: a byte
//	layer   32 cells: a vector of AVX2
//	plane   for up to four layers, the lanes of which something is true
//
// Sieve thins a list of placements, and Slice turns it into a plane for each diagonal.
// Unite makes planes for squares and for pairs of squares. Count meets two pairs, and
// counts the lanes of each cell that attack neither. Fold adds up the cells of each search.

// The sizes of the parts of a plane.
const (
	CellLanes   = 8
	LayerCells  = 32
	PlaneLayers = 4
	PlaneCells  = PlaneLayers * LayerCells
)

// A Plane is a set of lanes.
type Plane [PlaneCells]byte

// A Slot is where a Plane lies in an array of them, in steps of eight bytes.
type Slot uint16

// SlotAt is the slot of the i-th Plane.
func SlotAt(i int) Slot { return Slot(i * PlaneCells / 8) }

// Placements lists the diagonals that each of some placements takes. Both slices must
// have Slack spare capacity.
type Placements struct{ Rising, Falling []uint32 }

// Slack is how far the routines may read or write past the end of a list.
const Slack = vectorLength

// Diagonals is how many there are of each direction, and so the bits in a word of Placements.
const Diagonals = 32

// A Sieved says what became of eight placements: its low byte has a bit for each that was
// dropped, and the rest is how many were kept before them.
type Sieved uint32

const sievedLanes = 8

// SievedRoom is how many reports Sieve may write on so many placements.
func SievedRoom(count int) int { return (count + vectorLength) / sievedLanes }

type (
	sieveFunc func(toRising, toFalling, rising, falling *uint32, count int, up *[2]uint32, sieved *Sieved)
	sliceFunc func(planes *Plane, word, cells *uint32, count int)
	uniteFunc func(planes *Plane, unions *Union, count, layers int)
	countFunc func(counts *byte, stride int, planes *Plane, terms *Term, lengths *uint8, sets, layers int, table, rows *uint32)
	foldFunc  func(table, rows *uint32, sets int, counts *byte, stride int, rounds *Round, count int)
)

// Sieve copies, in order, the first count placements of from that take neither of two
// diagonals. One that is out of range drops none. Its reports in sieved cover every
// position up to count, inclusive.
func (k *Kernel) Sieve(to, from Placements, count, rising, falling int, sieved []Sieved) {
	// A shift up by 32 leaves nothing.
	up := [2]uint32{min(uint32(Diagonals-1-rising), Diagonals), min(uint32(Diagonals-1-falling), Diagonals)}
	room := count + Slack
	k.sieve(&to.Rising[:room][0], &to.Falling[:room][0], &from.Rising[:room][0], &from.Falling[:room][0],
		count+1, &up, &sieved[:SievedRoom(count)][0])
}

// Moved is how many of the placements before this position were kept.
func Moved(sieved []Sieved, position uint32) uint32 {
	s := sieved[position/sievedLanes]
	return uint32(s>>8) + uint32(onesInByte[^uint8(s)&(1<<(position%sievedLanes)-1)])
}

var onesInByte = func() (ones [256]uint8) {
	for i := 1; i < len(ones); i++ {
		ones[i] = ones[i/2] + uint8(i%2)
	}
	return ones
}()

// SliceSlack is how many cells past the last Slice may take too. They must be as valid as the others.
const SliceSlack = 15

// sliceAlign divides the count of a sliceFunc.
const sliceAlign = 4

// Slice makes a plane for each rising diagonal and for each falling one. The lanes of
// cell i are the eight placements from cells[i] on, which must be at most the list's length.
func (k *Kernel) Slice(rising, falling *[Diagonals]Plane, from Placements, cells []uint32) {
	if len(cells) > PlaneCells {
		panic("kernel: Slice needs cells that fit a plane")
	}
	first, count := &cells[:len(cells)+SliceSlack][0], (len(cells)+sliceAlign-1)&^(sliceAlign-1)
	k.slice(&rising[0], &from.Rising[0], first, count)
	k.slice(&falling[0], &from.Falling[0], first, count)
}

// A Union asks for one plane to be made of two others.
type Union struct{ To, A, B Slot }

// Unite makes so many layers of each union, in order. All slots must lie within planes.
func (k *Kernel) Unite(planes []Plane, unions []Union, layers int) {
	k.unite(&planes[0], &unions[0], len(unions), layers)
}

// A Term is two planes. It stands for the lanes that are in neither.
type Term [2]Slot

// MaxTerms is the most terms whose lanes one byte can count.
const MaxTerms = 255 / CellLanes

// Runs are terms that are counted together, for some rows of a table.
type Runs struct {
	Terms   []Term
	Lengths []uint8  // of each run, from 1 to MaxTerms
	Rows    []uint32 // where each run's row begins in the table
}

// Count sets counts[run×stride + cell] to the number of the cell's lanes in the run's terms,
// for so many layers. Meanwhile it may fetch into the cache what Fold will need: the entries
// of each run's row from soon[0] on.
func (k *Kernel) Count(counts []byte, stride int, planes []Plane, runs Runs, layers int, soon []uint32) {
	_ = counts[(len(runs.Rows)-1)*stride+layers*LayerCells-1]
	k.count(&counts[0], stride, &planes[0], &runs.Terms[0], &runs.Lengths[:len(runs.Rows)][0], len(runs.Rows), layers, &soon[0], &runs.Rows[0])
}

// The shape of a Round.
const (
	RoundEntries = 8
	RoundCells   = 4 // for each entry
	// FoldSlack is how far past the last cell Fold may read.
	FoldSlack = RoundEntries * RoundCells
)

// A Round adds up to four cells to each of eight neighbouring entries.
type Round struct {
	// Picks has a byte for each cell of an entry: its distance from From, or NoCell.
	// An entry's cells are consecutive, and come before its NoCells.
	Picks [RoundEntries]uint32
	From  [2]uint32 // a cell, for the first four entries and for the last four, at most 16 cells apart
	To    uint32    // the first entry
}

// NoCell in a Round picks nothing.
const NoCell = 0x80

// Fold makes every round for each run of counts, into the entries from table[rows[run]] on.
func (k *Kernel) Fold(table, rows []uint32, counts []byte, stride int, rounds []Round) {
	_ = counts[len(rows)*stride+FoldSlack-1]
	k.fold(&table[0], &rows[0], len(rows), &counts[0], stride, &rounds[0], len(rounds))
}
