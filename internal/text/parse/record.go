package parse

// A record is the keys and values of one board: an object, a line of a table, or a run of assignments.
//
//	{"n": 8, "queens": [[0, 0]], "blocked": ["e6"]}      letting n = 8  letting init = [[3, 1]]
//
// Some formats have a base of their own. CSPLib's init counts from 0, and so do PyCSP3's blocks, which are
// JSON, and a marshalled Board. CSPLib's blocks count from 1, and so do MiniZinc's row and col, which come with m.

import (
	"slices"
	"strings"
)

type record struct {
	draft
	out          *builder
	isObject     bool
	rows, cols   *value
	set          *value // several boards, or an object of its own
	counts       map[Meaning]*value
	baseIsStated bool
	isEmptySet   bool
}

func newRecord(out *builder, at place, isObject bool) *record {
	return &record{draft: draft{place: at, size: Unset, base: Unset}, out: out, isObject: isObject, counts: map[Meaning]*value{}}
}

func addRecord(out *builder, v *value, size int) error {
	r := newRecord(out, v.place, true)
	r.size = size
	for i := range v.items {
		if err := r.add(out.key(v.items[i].key), &v.items[i]); err != nil {
			return err
		}
	}
	if r.size == Unset && !r.hasSquares() && !r.isEmptySet {
		return v.refuse(ErrSyntax, `no key here holds a board or a size: name them as in {"n": 8, "queens": [[0, 0]]}`)
	}
	return r.finish()
}

func (r *record) hasSquares() bool {
	return len(r.figures) > 0 || r.rows != nil || r.cols != nil || r.set != nil
}

func (r *record) add(k key, v *value) error {
	number, isNumber := parseNumber(v.word)
	if isLine := k.meaning == rowOfSquare || k.meaning == columnOfSquare; isLine && v.kind == atom && !isNumber {
		if numbers, ok := appendNumbers(nil, v.word, separatorAfterNumber(v.word)); ok {
			v.numbers = numbers
		}
	}
	isSize := k.meaning == Queens || isCountOfLines(k)
	switch {
	case k.meaning == Ignored, k.meaning == numbering && v.kind == atom && !holdsData(v.word):
		return nil
	case k.meaning == sizeOfBoard, isSize && isNumber:
		return r.setSize(k, v)
	case k.meaning == baseOfNumbers && isNumber && (number == 0 || number == 1):
		r.base, r.baseIsStated = int(number), true
		return nil
	case (k.meaning == diagonalCount || k.meaning == squareCount) && isNumber:
		r.counts[k.meaning] = v
		return nil
	case k.meaning == diagonals:
		return r.addDiagonals(k, v)
	case k.meaning == rowOfSquare && len(v.numbers) > 0 && r.rows == nil:
		r.rows = v
		return nil
	case k.meaning == columnOfSquare && len(v.numbers) > 0 && r.cols == nil:
		r.cols = v
		return nil
	case k.meaning == Queens, k.meaning == Blocked, k.meaning == answer && (v.kind != atom || v.isNull() || holdsData(v.word)):
		return r.addSquares(k, v)
	case k.meaning == rowOfSquare && v.kind == list && len(v.pairs) == 0:
		return r.addSquares(k, v)
	case k.meaning == columnOfSquare && len(v.words) > 0 && isNumberOrNull(v.words[0]):
		return r.addSquares(k, v)
	case k.meaning == kindOfSquare && len(v.items) > 0 && isSquare(r.out, &v.items[0]): // "pieces"
		return r.addSquares(k, v)
	case k.meaning == kindOfSquare && r.out.key(v.word).meaning == Queens, k.meaning == answer && !r.out.Problem:
		return nil
	case k.meaning == kindOfSquare && (r.out.Problem || !isTitle(v.word)):
		return v.refuse(ErrAmbiguous, "%s may change the problem: if it does not, give Options.Labels %q", quote(k.text), k.name+"=ignored")
	case !isSpareValue(r.out, v):
		return k.refuseUnknown(v.place)
	}
	r.out.note("passed over the key %s", quote(k.text))
	return nil
}

func isNumberOrNull(word string) bool { return isNumber(word) || isNullWord(word) }

// isSpareValue reports whether the value of an unknown key can be passed over: in a problem if it is
// only text, and in an answer if it could be no board, square or size.
func isSpareValue(out *builder, v *value) bool {
	switch {
	case v.kind == object && (isSquare(out, v) || slices.ContainsFunc(v.items, func(field value) bool { return out.key(field.key).meaning == sizeOfBoard })):
		return false
	case v.kind == list && (len(v.pairs) > 0 || len(v.numbers) > 1 || holdsData(strings.Join(v.words, " "))):
		return false
	case len(v.words) >= tellingSize && all(v.words, func(word string) bool { return isMark(word) || len(word) == len(v.words) }):
		return false // a grid in marks of its own
	case v.kind != atom:
		return all(v.elements(), func(item value) bool { return isSpareValue(out, &item) })
	case holdsData(v.word):
		return false
	case !out.Problem, v.word == "", v.isNull():
		return true
	}
	_, isTruth := truths[strings.ToLower(v.word)]
	return !isTruth && len(wordsOf(v.word)) > 0 && !oneSquare().MatchString(v.word) && out.key(v.word).meaning != Blocked
}

func (r *record) setSize(k key, v *value) error {
	size, ok := parseNumber(v.word)
	switch {
	case !ok || size < 0:
		return v.refuse(ErrSyntax, "%s must be a whole number, as in n = 8", quote(k.text))
	case size > MaxSize:
		return v.tooLarge()
	case r.size != Unset && r.size != int(size):
		return v.refuse(ErrAmbiguous, "%s says size %d, but the size is already %d: only n queens on n by n squares can be read, so take one of them out", quote(k.text), size, r.size)
	}
	r.size = int(size)
	if k.text == "Size" && r.isObject {
		return r.setBase(v, 0)
	}
	return nil
}

// setBase takes the base that a key has in its own format.
func (r *record) setBase(v *value, base int) error {
	if r.baseIsStated {
		return nil
	}
	if r.base != Unset && r.base != base && r.out.Base == Unset {
		return v.refuse(ErrAmbiguous, "this key counts from %d in its format, but another here counts from %d: give Options.Base 0 or 1", base, r.base)
	}
	r.base = base
	return nil
}

func (r *record) addSquares(k key, v *value) error {
	isEmpty := v.isNull() || v.kind == list && v.length() == 0
	if isEmpty {
		r.isEmptySet = r.isEmptySet || k.meaning == answer
		return nil
	}
	figures, err := figuresOf(r.out, v)
	switch {
	case err != nil:
		return err
	case figures == nil && v.kind != atom && k.meaning != Blocked && r.set == nil:
		r.set = v
		return nil
	case figures == nil:
		return v.refuse(ErrSyntax, "%s needs squares, as in b4 d5 or [[0, 1], [2, 4]]", quote(k.text))
	}
	for _, f := range figures {
		f.key = k.name
		if k.meaning == Blocked {
			f.meaning = Blocked
		}
		r.figures = append(r.figures, f)
	}
	switch {
	case figures[0].form != Pairs, k.isLabelled:
	case strings.HasSuffix(k.name, "init"), k.name == "blocks" && r.isObject:
		return r.setBase(v, 0)
	case strings.HasSuffix(k.name, "blocks"):
		return r.setBase(v, 1)
	}
	return nil
}

// addDiagonals takes CSPLib's pairs under diags, or a marshalled Board's objects under Excluded.
func (r *record) addDiagonals(k key, v *value) error {
	f := figure{place: v.place, form: Pairs, meaning: diagonals}
	if k.name != "excluded" {
		f.numbers = v.pairs
	}
	for _, item := range v.items {
		if len(item.items) != 2 || item.items[0].key != "Index" || item.items[1].key != "Rising" {
			break
		}
		index, isNumber := parseNumber(item.items[0].word)
		direction, isTruth := map[string]int32{"false": 0, "true": 1}[item.items[1].word]
		if isNumber && isTruth {
			f.numbers = append(f.numbers, index, direction)
		}
	}
	if v.isNull() {
		return nil
	}
	if v.kind != list || f.count() != v.length() || slices.ContainsFunc(r.figures, func(f figure) bool { return f.meaning == diagonals }) {
		return v.refuse(ErrSyntax, "write the excluded diagonals once, as in diags = [[4, 1], [5, 0]], and squares as blocked: b4 d5")
	}
	r.figures = append(r.figures, f)
	return nil
}

// zip makes a figure of the lists of rows and of columns.
func (r *record) zip() error {
	isInstance := r.counts[squareCount] != nil
	switch {
	case r.rows == nil && r.cols == nil:
		return nil
	case isInstance && (r.rows == nil || r.cols == nil):
		return r.counts[squareCount].refuse(ErrSyntax, "m needs both lists, as in row = [1, 2]; col = [1, 3];")
	case r.rows == nil:
		r.figures = append(r.figures, figure{place: r.cols.place, form: Columns, numbers: r.cols.numbers, key: r.cols.key})
		return nil
	case r.cols == nil && !r.out.ByGiven:
		return r.rows.refuse(ErrAmbiguous, "this may be the column of each row, or the row of each column: give Options.By row or column")
	case r.cols == nil:
		r.figures = append(r.figures, figure{place: r.rows.place, form: Columns, numbers: r.rows.numbers, key: r.rows.key})
		return nil
	case len(r.rows.numbers) != len(r.cols.numbers):
		return r.rows.refuse(ErrSyntax, "there are %d rows, but %d columns", len(r.rows.numbers), len(r.cols.numbers))
	case r.out.Problem && !isInstance:
		return r.rows.refuse(ErrAmbiguous, "these may be queens or blocked squares: write them as queens: 0,1 2,4 or blocked: 0,1 2,4")
	}
	f := figure{place: r.rows.place, form: Pairs, order: byRow, key: r.rows.key}
	for i, row := range r.rows.numbers {
		f.numbers = append(f.numbers, row, r.cols.numbers[i])
	}
	if isInstance {
		f.meaning = Blocked
	}
	r.figures = append(r.figures, f)
	if isInstance {
		return r.setBase(r.rows, 1)
	}
	return nil
}

func (r *record) checkCounts() error {
	for _, c := range []struct{ key, list Meaning }{{squareCount, Blocked}, {diagonalCount, diagonals}} {
		stated, found := r.counts[c.key], 0
		for _, f := range r.figures {
			if f.meaning == c.list {
				found += f.count()
			}
		}
		if stated == nil {
			continue
		}
		if count, _ := parseNumber(stated.word); int(count) != found {
			return stated.refuse(ErrSyntax, "this says %d, but its list has %d: put one of them right", count, found)
		}
	}
	return nil
}

func (r *record) finish() error {
	if err := r.zip(); err != nil {
		return err
	}
	if err := r.checkCounts(); err != nil {
		return err
	}
	switch {
	case r.set != nil && (len(r.figures) > 0 || r.baseIsStated):
		return r.set.refuse(ErrAmbiguous, "a set of boards stands beside other squares: give Options.Labels %q for one of them", "KEY=ignored")
	case r.set != nil:
		return addBoards(r.out, r.set, r.size)
	case r.isEmptySet && len(r.figures) == 0:
		r.out.hadEmptySet = true
		return nil
	}
	return r.out.add(r.draft)
}
