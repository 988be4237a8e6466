package parse

// FEN, a board on each line. A number is a run of empty squares, and may have any number of digits.
//
//	1Q2/3Q/Q3/2Q1      1Q2/3Q/Q3/2Q1 w - - 0 1      .Q../...Q/Q.../..Q.

import (
	"strings"

	"example.com/queens/internal/text/lazy"
)

var (
	fenRows     = lazy.Compile(`^\s*[\dQq#.]+(?:/[\dQq#.]*)+(?:\s|$)`)
	fenOfGame   = lazy.Compile(`^\s*(?i:[\dqrnbkp]+/){7}`)
	fenOfOneRow = lazy.Compile(`^\s*[Qq1](?:\s+[wb]\b|\s*$)`)
	fenFields   = lazy.Compile(`^(?:\s+[wb](?:\s+[-\w]+){0,4})?[\s,;]*$`)
)

// startsFEN tells 3/3/3 from a date by its shape.
func startsFEN(head string, from Form) bool {
	if !strings.Contains(head, "/") {
		return fenOfOneRow().MatchString(head) && (from == FEN || len(strings.Fields(head)) > 1)
	}
	if !fenRows().MatchString(head) {
		return fenOfGame().MatchString(head)
	}
	rows := strings.Split(strings.Fields(head)[0], "/")
	return from == FEN || strings.ContainsAny(head, "Qq#") || len(head) == headBytes || rows[0] == rows[1]
}

// A fenParser takes a line in pieces, each of which ends between rows.
type fenParser struct {
	figure
	widths []int32
	width  int32
	isDone bool // the rows have ended
}

func (p *fenParser) add(text string) error {
	at := 0
	for ; at < len(text) && !p.isDone; at++ {
		switch c := text[at]; {
		case isDigit(c):
			run, length := leadingNumber(text[at:])
			p.width = min(p.width+run, huge)
			at += length - 1
		case c == '/':
			p.widths, p.width = append(p.widths, p.width), 0
		case c == '.':
			p.width++
		case c == 'Q' || c == 'q' || c == '#':
			p.marks = append(p.marks, mark{int32(len(p.widths)), p.width, rune(c)})
			p.width++
		default:
			p.isDone = true
			at--
		}
	}
	if max(len(p.widths), len(p.marks), int(p.width)) > MaxSize {
		return p.tooLarge()
	}
	if at < len(text) && !fenFields().MatchString(withoutComment(text[at:])) {
		return p.refuse(ErrSyntax, "this FEN has other pieces than queens, or other text after it: take them out")
	}
	return nil
}

func (p *fenParser) finish(out *builder) figure {
	p.widths = append(p.widths, p.width)
	p.form, p.size = FEN, len(p.widths)
	p.shape = shapeOf(p.size, out.Size, func(row int) (int, int) { return int(p.widths[row]), p.line })
	return p.figure
}

func readFEN(in *scanner, out *builder) (figure, error) {
	in.skipAny(" \t")
	p := fenParser{figure: figure{place: in.here()}}
	err := in.readPieces(p.add)
	return p.finish(out), err
}

type fenDecoder struct {
	in  *scanner
	out *builder
}

func (d *fenDecoder) name() string { return "FEN" }
func (d *fenDecoder) gap() error   { return nil }
func (d *fenDecoder) end() error   { return nil }

func (d *fenDecoder) read() (bool, error) {
	head := d.in.head()
	isPlain := strings.Contains(head, "/") && strings.Contains(head, "Q") && strings.Trim(head, digits+"Q/") == ""
	if !isPlain && !startsFEN(head, d.out.From) {
		return false, nil
	}
	f, err := readFEN(d.in, d.out)
	if err != nil {
		return true, err
	}
	return true, d.out.addFigure(f)
}
