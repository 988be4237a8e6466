package parse

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	digits = "0123456789"
	// A row of a list has no queen if it says -1, which goes with counting from 0, or if it is blank.
	minusOne, blank = -1, -2
	huge            = MaxSize + 1 // stands for any larger number
)

func isDigit(c byte) bool { return c-'0' < 10 }

// leadingNumber reads the digits at the start of text.
func leadingNumber(text string) (number int32, length int) {
	for ; length < len(text) && isDigit(text[length]); length++ {
		number = min(number*10+int32(text[length]-'0'), huge)
	}
	return number, length
}

// parseNumber reads -1 or a whole number, also as a spreadsheet or NumPy writes it: 3.0, 3., 3E+00.
func parseNumber(text string) (int32, bool) {
	number, length := leadingNumber(text)
	switch {
	case text == "-1", text == "-1.0":
		return minusOne, true
	case length == 0:
		return 0, false
	case length == len(text):
		return number, true
	case text[length] != '.' && !strings.Contains(text, "+"):
		return 0, false
	}
	value, err := strconv.ParseFloat(text, 64)
	return int32(min(value, huge)), err == nil && value == math.Trunc(value)
}

func isNumber(text string) bool {
	_, ok := parseNumber(text)
	return ok
}

func isBits(text string) bool { return text != "" && strings.Trim(text, "01") == "" }

func trimSpaces(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	return text
}

// appendNumbers reads plain numbers with a separator between them, and perhaps after the last.
func appendNumbers(numbers []int32, text string, separator byte) (_ []int32, ok bool) {
	for text = trimSpaces(text); text != ""; {
		number, length := leadingNumber(text)
		if strings.HasPrefix(text, "-1") {
			number, length = minusOne, len("-1")
		}
		rest := trimSpaces(text[length:])
		isSpaced := len(rest) < len(text)-length
		switch {
		case length == 0:
			return numbers, false
		case rest == "", isSpaced && (separator == ' ' || separator == '\t'):
			text = rest
		case rest[0] == separator:
			text = trimSpaces(rest[1:])
		default:
			return numbers, false
		}
		numbers = append(numbers, number)
	}
	return numbers, true
}

// separatorAfterNumber is what follows the first number of a list.
func separatorAfterNumber(text string) byte {
	text = strings.TrimPrefix(trimSpaces(text), "-")
	rest := trimSpaces(strings.TrimLeft(text, digits))
	if rest != "" && strings.IndexByte(",;|", rest[0]) >= 0 || strings.HasPrefix(strings.TrimLeft(text, digits), "-") {
		return rest[0]
	}
	return ' '
}

// isPermutation reports whether the numbers are 0 to n-1, or 1 to n, in some order.
func isPermutation(numbers []int32) bool {
	seen := make([]bool, len(numbers)+1)
	for _, number := range numbers {
		if number < 0 || int(number) > len(numbers) || seen[number] {
			return false
		}
		seen[number] = true
	}
	return !seen[0] || !seen[len(numbers)]
}

// withRoom makes room for so many more numbers. It doubles, since append would copy a huge list five times over.
func withRoom(numbers []int32, more int) []int32 {
	if cap(numbers)-len(numbers) >= more {
		return numbers
	}
	return slices.Grow(numbers, max(more, len(numbers)))
}
