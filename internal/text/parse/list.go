package parse

// Lists and objects that stand by themselves, in JSON or as programs print them. Each is a board or a set of
// boards, but rows and pairs are gathered from line to line. A set in square brackets streams.
//
//	[[".Q..","...Q","Q...","..Q."]]      [2 4 1 3] [3 1 4 2]      (0,1), (1,3), …      [0, 1, 0, 0]⏎[0, 0, 0, 1]⏎…

import (
	"slices"
	"strconv"
	"strings"

	"example.com/queens/internal/text/lazy"
)

// wordsInBrackets is a title such as [INFO] or (see below).
var wordsInBrackets = lazy.Compile(`^[\[(]\pL*(?i:[a-np-wyz]{2})[\pL ]*[\])]|^\(\pL+ [\pL\d ]*\)`)

func startsList(head string) bool {
	head = trimSpaces(head)
	if len(head) > 1 && isOpening(head[0]) && (head[1] < 'A' || isOpening(head[1])) {
		return true
	}
	return startsValue(head) && !wordsInBrackets().MatchString(head) || strings.TrimSpace(head) == "null"
}

type listDecoder struct {
	in     *scanner
	out    *builder
	parser valueParser
	set    *place // of the set whose boards are being streamed

	rows       rowStack
	squares    squareList
	pairsOnRow int  // how many this line has had
	hasRound   bool // a pair has had round brackets, so it is no list of two
	hadColumns bool // so zeros and ones are a wrong list, and no row
}

func newListDecoder(in *scanner, out *builder) decoder {
	return &listDecoder{in: in, out: out, parser: valueParser{in: in}, rows: rowStack{out: out}, squares: squareList{out: out}}
}

func (d *listDecoder) name() string { return "lists in brackets" }

func (d *listDecoder) read() (bool, error) {
	d.parser.items = 0
	if d.set != nil {
		return true, d.readFromSet()
	}
	if !startsList(d.in.head()) {
		return false, nil
	}
	d.in.skipAny(" \t")
	at := d.in.here()
	if f, ok := d.plainGrid(); ok {
		d.endValue()
		d.hadColumns = false
		if err := d.end(); err != nil {
			return true, err
		}
		return true, d.out.addFigure(f)
	}
	if at.text[0] == '[' && !strings.HasPrefix(at.text, "[|") {
		return true, d.readSquareBrackets(value{place: at, kind: list})
	}
	v, err := d.parser.value(1)
	if err != nil {
		return true, err
	}
	return true, d.take(&v)
}

// readSquareBrackets starts on a set if the first item is a board, and otherwise reads the whole list.
func (d *listDecoder) readSquareBrackets(v value) error {
	d.in.skip(1)
	c, err := d.parser.skipSpace(v.place)
	if err != nil {
		return err
	}
	if isOpening(c) {
		first, err := d.parser.value(2)
		if err != nil {
			return err
		}
		if _, isRow := rowOf(d.out, &first); !isRow && len(first.numbers) != 2 && !isSquare(d.out, &first) {
			err := d.addWhole(&first)
			d.set = new(v.place)
			return err
		}
		v.push(first)
	}
	if err := d.parser.rest(&v, ']', 1); err != nil {
		return err
	}
	return d.take(&v)
}

func (d *listDecoder) readFromSet() error {
	more, err := d.parser.nextItem(*d.set, ']')
	if !more {
		d.set = nil
		d.endValue()
		return err
	}
	if d.in.text[0] == '.' {
		if match := nodeEllipse().FindStringSubmatch(d.in.head()); match != nil {
			d.out.omitted, _ = strconv.Atoi(match[1]) // the largest int, if it is too large
			d.out.note("the input says %s, and those boards are not in it", quote(match[0]))
			d.in.skip(len(match[0]))
			return nil
		}
	}
	if f, ok := d.plainGrid(); ok {
		return d.out.addFigure(f)
	}
	v, err := d.parser.value(2)
	if err != nil {
		return err
	}
	return addBoards(d.out, &v, Unset)
}

// plainGrid takes a list of rows as JSON and Python write it.
func (d *listDecoder) plainGrid() (figure, bool) {
	at, text := d.in.here(), d.in.text
	for _, style := range []struct{ before, between, after string }{{`["`, `","`, `"]`}, {`["`, `", "`, `"]`}, {`['`, `', '`, `']`}} {
		if rows, ok := strings.CutPrefix(text, style.before); ok {
			if f, length := d.out.plainGrid(at, rows, style.between, style.after); length > 0 {
				d.in.skip(len(style.before) + length)
				return f, true
			}
		}
	}
	return figure{}, false
}

// endValue passes what may follow a value, and reports whether the line has ended and whether a comma continues it.
func (d *listDecoder) endValue() (hasEnded, goesOn bool) {
	d.in.skipAny(" \t")
	goesOn = strings.HasPrefix(d.in.text, ",")
	d.in.skipAny(" \t,;.")
	return d.in.endLine(), goesOn
}

// take sorts a value that stands by itself.
func (d *listDecoder) take(v *value) error {
	hasEnded, goesOn := d.endValue()
	isLabel := !hasEnded && v.length() < 2 && commentAt(d.in.head()) < 0 // as R prints [1] before a list
	if v.kind == list && (isLabel || v.length() == 0 && v.text[0] != '[') {
		return v.refuse(ErrSyntax, "this is not a board: %s", howToWrite)
	}
	row, isRow := rowOf(d.out, v)
	isOneList := len(v.numbers) > 0 && len(d.rows.rows) == 0 && (d.hadColumns || !startsList(d.in.head()))
	isPair := len(v.numbers) == 2 && d.out.From != Columns && !isRow
	switch {
	case v.isNull(), v.kind == list && v.length() == 0 && !d.out.EmptyIsBoard && d.out.boards == 0:
		d.out.hadEmptySet = true
		return nil
	case isRow && !isOneList:
		return d.rows.add(v.place, row, Unset)
	case isSquare(d.out, v):
		return d.squares.addObject(v)
	case isPair:
		return d.addPair(v, hasEnded, goesOn)
	}
	d.hadColumns = len(v.numbers) > 0
	return d.addWhole(v)
}

func (d *listDecoder) addWhole(v *value) error {
	if err := d.end(); err != nil {
		return err
	}
	fitsSizeTwo := len(v.pairs) == 4 && slices.Max(v.pairs) <= 1 && d.out.knownSize() <= 2
	if fitsSizeTwo && d.out.From == "" {
		return v.refuse(ErrAmbiguous, "this may be pairs, a grid or two lists of columns: give Options.From pairs, grid or columns")
	}
	return addBoards(d.out, v, Unset)
}

func (d *listDecoder) addPair(v *value, hasEnded, goesOn bool) error {
	d.hasRound = d.hasRound || v.isRound
	d.pairsOnRow++
	if err := d.squares.add(v.place, Queens, v.numbers[0], v.numbers[1]); err != nil || !hasEnded {
		return err
	}
	hadSeveral := d.pairsOnRow > 1
	d.pairsOnRow = 0
	if hadSeveral && !goesOn {
		return d.squares.gap()
	}
	return nil
}

func (d *listDecoder) gap() error {
	if err := d.rows.gap(); err != nil {
		return err
	}
	return d.squares.gap()
}

func (d *listDecoder) end() error {
	if d.set != nil {
		return d.set.unclosed()
	}
	if err := d.rows.end(); err != nil {
		return err
	}
	if f := &d.squares.queens; f.count() == 1 && !d.hasRound && f.order == byOption {
		f.form = Columns // the builder tells a pair from a list of two
	}
	return d.squares.end()
}
