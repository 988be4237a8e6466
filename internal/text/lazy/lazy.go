// Package lazy compiles regular expressions when they are first used. The reader and the
// judge have so many that compiling them all would slow the start of every command.
package lazy

import (
	"regexp"
	"sync"
)

// A Regexp gives a compiled expression.
type Regexp func() *regexp.Regexp

// Compile gives an expression that panics at its first use if the pattern is faulty.
func Compile(pattern string) Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
