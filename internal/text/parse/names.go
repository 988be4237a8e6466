package parse

// Squares with nothing around them: chess names, or ROW,COLUMN as the flags take them.
//
//	a2 b4 c1 d3      Qa2, Qb4, Qc1, Qd3      0,1 1,3 2,0 3,2
//
// Each line is a board, unless it ends in a comma or no line has more than one square.

import (
	"slices"
	"strings"

	"example.com/queens/internal/chess"
)

// twoLetterFiles is how many files are named a to zz. A longer word before a number is likelier a title.
const twoLetterFiles = 26 * 27

// addNames reads chess names.
func (f *figure) addNames(text string) bool {
	for name := range strings.FieldsFuncSeq(text, endsName) {
		at := 0
		for at < len(name) && !isDigit(name[at]) {
			at++
		}
		letters := name[:at]
		if len(letters) > 1 && letters[0] == 'Q' && letters[1] >= 'a' {
			letters = letters[1:]
		}
		file, ok := chess.ParseFile(letters)
		rank, length := leadingNumber(name[at:])
		if rest := name[at+length:]; !ok || length == 0 || rest != "" && rest != "." {
			return false
		}
		f.numbers = append(f.numbers, int32(min(file+1, huge)), rank)
	}
	return true
}

// addPairs reads ROW,COLUMN, with spaces or semicolons between squares.
func (f *figure) addPairs(text string) bool {
	for text = trimSpaces(text); text != ""; text = strings.TrimLeft(text, " \t;") {
		row, length := leadingNumber(text)
		rest, hasComma := strings.CutPrefix(text[length:], ",")
		rest = trimSpaces(rest)
		column, secondLength := leadingNumber(rest)
		if length == 0 || !hasComma || secondLength == 0 {
			return false
		}
		f.numbers, text = append(f.numbers, row, column), rest[secondLength:]
	}
	return true
}

// add reads some text of a line in the figure's form.
func (f *figure) add(text string) (ok bool) {
	switch f.form {
	case Algebraic:
		return f.addNames(text)
	case Pairs:
		return f.addPairs(text)
	}
	f.numbers, ok = appendNumbers(f.numbers, text, separatorAfterNumber(f.text))
	return ok
}

// readLongFigure reads the rest of a line of any length into f.
func readLongFigure(in *scanner, f figure) (figure, error) {
	err := in.readPieces(func(piece string) error {
		f.numbers = withRoom(f.numbers, len(piece))
		if !f.add(piece) {
			return f.refuse(ErrSyntax, "this long line has something other than %s", f.form)
		}
		if f.count() > MaxSize {
			return f.tooLarge()
		}
		return nil
	})
	return f, err
}

// wholeItems drops the last item from the head of a longer line, since it may be cut.
func wholeItems(head string) string {
	if len(head) < headBytes {
		return head
	}
	return head[:strings.LastIndexAny(head[:headBytes], " ,;\t")+1]
}

// squaresForm is the form of a line of squares, or else "". By itself, a word such as Board1 is a title.
func squaresForm(head string, from Form) Form {
	for _, form := range []Form{Algebraic, Pairs} {
		f := figure{form: form}
		if !f.add(wholeItems(head)) || f.count() == 0 {
			continue
		}
		if f.count() > 1 || f.numbers[0] <= twoLetterFiles || from == form {
			return form
		}
	}
	return ""
}

type namesDecoder struct {
	in         *scanner
	out        *builder
	boardALine bool
	gathered   figure
	belowPart  int // the line below the latest that held less than a board
}

func newNamesDecoder(in *scanner, out *builder, form Form, sample []string) decoder {
	hasSeveral := func(line string) bool {
		f := figure{form: form}
		return f.add(wholeItems(line)) && f.count() > 1
	}
	isSizeOne := out.knownSize() == 1 || strings.EqualFold(strings.TrimSpace(sample[0]), "a1") && nextText(sample) == strings.TrimSpace(sample[0])
	boardALine := out.From != "" || isSizeOne || slices.ContainsFunc(sample, hasSeveral)
	return &namesDecoder{in: in, out: out, boardALine: boardALine, gathered: figure{form: form}}
}

func (d *namesDecoder) name() string { return "lists of squares" }

func (d *namesDecoder) read() (bool, error) {
	line, whole := d.in.peekLine(maxLine)
	f := d.gathered
	if len(f.numbers) == 0 {
		f.place = place{d.in.line, line}
	}
	if !whole {
		var err error
		if d.gathered, err = readLongFigure(d.in, f); err != nil {
			return true, err
		}
		return true, d.end()
	}
	if !f.add(line) || f.count() == d.gathered.count() {
		return false, nil
	}
	if isTitle := f.count() == 1 && squaresForm(line, d.out.From) == "" && d.out.knownSize() <= twoLetterFiles; isTitle {
		return false, nil
	}
	d.gathered = f
	d.in.skipLine()
	goesOn := strings.HasSuffix(strings.TrimSpace(line), ",") && !d.out.isWhole(&f)
	if (goesOn || !d.boardALine) && f.count() <= MaxSize {
		return true, nil
	}
	if isPart := d.out.From == "" && f.count() < d.out.knownSize(); isPart {
		if f.line == d.belowPart {
			return true, f.refuse(ErrAmbiguous, "this may go on from the line above, or be a board of its own: "+
				"put a board on one line, or give Options.From %s", f.form)
		}
		d.belowPart = d.in.line
	}
	return true, d.end()
}

func (d *namesDecoder) gap() error {
	if d.out.isWhole(&d.gathered) {
		return d.end()
	}
	return nil
}

func (d *namesDecoder) end() error {
	f := d.gathered
	if len(f.numbers) == 0 {
		return nil
	}
	d.gathered.numbers = f.numbers[:0]
	return d.out.addFigure(f)
}

func endsName(c rune) bool {
	switch c {
	case ' ', ',', ';', '\t', '"':
		return true
	}
	return false
}
