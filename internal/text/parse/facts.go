package parse

// Facts of answer set programming. With full stops they are one instance, which counts from 1.
// Without them they are a solver's answers, each on a line.
//
//	board(4). block(1,1).      #const n=4. num(1..n).      queen(1,2) queen(2,4) queen(3,1) queen(4,3)

import (
	"strings"

	"example.com/queens/internal/text/lazy"
)

var (
	fact      = lazy.Compile(`(?i)^[ \t]*(?:#const\s+n\s*=\s*(\d+)|([a-z]\w*)\(\s*([\dn.]+)\s*(?:,\s*([\d.]+)\s*)?\))[ \t]*([.,]?)`)
	sizeFacts = map[string]bool{"num": true, "board": true, "size": true, "n": true}
)

func startsFacts(head string) bool {
	match := fact().FindStringSubmatch(head)
	return match != nil && (match[1] != "" || match[4] != "" || sizeFacts[strings.ToLower(match[2])])
}

type factsDecoder struct {
	in         *scanner
	out        *builder
	squares    squareList
	nums       map[int32]bool // the arguments of num
	isInstance bool
}

func newFactsDecoder(in *scanner, out *builder) decoder {
	return &factsDecoder{in: in, out: out, squares: squareList{out: out}, nums: map[int32]bool{}}
}

func (d *factsDecoder) name() string { return "ASP facts" }
func (d *factsDecoder) gap() error   { return nil }

func (d *factsDecoder) read() (bool, error) {
	at := d.in.here()
	match := fact().FindStringSubmatch(d.in.head())
	if match == nil {
		return false, nil
	}
	d.in.skip(len(match[0]))
	d.isInstance = d.isInstance || match[5] == "."
	if err := d.take(at, match[2], match[1]+match[3], match[4]); err != nil {
		return true, err
	}
	if !d.in.endLine() {
		if rest := d.in.head(); !fact().MatchString(rest) && commentAt(rest) != 0 {
			return true, d.in.here().refuse(ErrSyntax, "this is not a fact such as block(1,2).: take it out, or make it a comment with %%")
		}
		return true, nil
	}
	if d.isInstance {
		return true, nil
	}
	return true, d.squares.gap()
}

func (d *factsDecoder) take(at place, name, first, second string) error {
	last, isRange := strings.CutPrefix(first, "1..")
	number, ok := parseNumber(last)
	column, hasColumn := parseNumber(second)
	isSize := second == "" && (name == "" || sizeFacts[strings.ToLower(name)])
	switch k := d.out.key(name); {
	case k.meaning == Ignored:
		return nil
	case isSize && last == "n" && d.squares.hasSize:
		return nil
	case isSize && ok && strings.EqualFold(name, "num") && !isRange:
		d.squares.begin(at)
		d.nums[number] = true
		return nil
	case isSize && ok:
		return d.squares.setSize(at, int(number))
	case !ok || !hasColumn || isRange:
		return at.refuse(ErrSyntax, "this fact is not known: write board(8). and each square by itself, as in block(1,2).")
	case k.meaning == Queens, k.meaning == Blocked:
		return d.squares.add(at, k.meaning, number, column)
	default:
		return k.refuseUnknown(at)
	}
}

func (d *factsDecoder) end() error {
	if n := len(d.nums); n > 0 {
		for number := range d.nums {
			if number < 1 || int(number) > n {
				return d.squares.start.refuse(ErrSyntax, "the facts num(1). to num(N). must have no gap")
			}
		}
		clear(d.nums)
		if err := d.squares.setSize(d.squares.start, n); err != nil {
			return err
		}
	}
	d.squares.countsFromOne = d.isInstance
	return d.squares.end()
}
