package edit

// Whether a program reaches beyond its own memory and its standard streams. Where a language makes
// a program name what it imports, only what is known to be harmless passes. Where programs are not confined,
// this keeps an edit from doing damage by accident. It is no defence against a program that means harm.

import "strings"

var harmlessImports = map[string]string{
	"python": "__future__ abc argparse array bisect collections copy dataclasses datetime enum functools heapq itertools json math operator pprint random re string sys time typing",
	// Of fs and os, only what is below.
	"javascript": "assert fs lodash perf_hooks process readline readline/promises util",
	"go":         "bufio bytes cmp container/heap container/list errors flag fmt iter maps math math/big math/bits math/rand os runtime slices sort strconv strings sync sync/atomic time",
}

const cReach = "fopen fopen_s freopen open creat fdopen tmpfile rename unlink rmdir mkdir truncate system popen fork vfork kill syscall asm __asm__ dlopen " +
	"execl execlp execv execvp execve posix_spawn socket connect CreateFile CreateProcess ShellExecute WinExec DeleteFile"

var reachingNames = map[string]string{
	"python":     "open eval exec compile __import__ __builtins__ modules FileType breakpoint",
	"javascript": "fetch WebSocket XMLHttpRequest eval Function binding kill dlopen getBuiltinModule mainModule promises open rm unlink rename mkdir writeFile appendFile readFile createWriteStream createReadStream",
	"java": "File Files Path Paths FileReader FileWriter FileInputStream FileOutputStream RandomAccessFile FileHandler PrintStream PrintWriter Formatter " +
		"Process ProcessBuilder ProcessHandle exec net nio sql rmi awt reflect forName loadLibrary",
	"c":   cReach + " remove",
	"cpp": cReach + " remove fstream ifstream ofstream filebuf filesystem",
}

// Reach names something by which the program may use files, processes or the network. It is empty if there is none.
func (p *Program) Reach() string {
	for i, t := range p.tokens {
		word := strings.TrimPrefix(t.text, "std::")
		if t.kind == literal && p.is("python javascript") && (word[0] == '`' || word[0] == 'f' && word != "false") {
			// Such a string holds code.
			if inner := Read(p.language, strings.Map(unquoted, word)).Reach(); inner != "" {
				return inner
			}
		}
		if module := p.imported(i); module != "" && !among(module, harmlessImports[p.language]) {
			return module
		}
		isReaching := among(word, reachingNames[p.language]) || p.is("javascript") && strings.HasSuffix(word, "Sync") ||
			p.is("go") && (word == "os" || word == "log" || word == "io") && p.word(i+1) == "."
		if t.kind == name && isReaching && !p.isHarmlessUse(i) {
			return word
		}
	}
	return ""
}

func unquoted(c rune) rune {
	if isQuote(c) {
		return ' '
	}
	return c
}

// imported is the module that a token names, if it names one.
func (p *Program) imported(i int) string {
	t, first, before := p.at(i), p.word(p.at(i).owner.first), p.word(i-1)
	switch {
	case p.is("python") && t.kind == name && (first == "import" && among(before, "import ,") || first == "from" && before == "from"):
		return t.text
	case p.is("go javascript") && t.kind == literal && first == "import", p.is("javascript") && before == "(" && among(p.word(i-2), "require import"):
		return strings.TrimPrefix(strings.Trim(t.text, "\"'`"), "node:")
	}
	return ""
}

// isHarmlessUse reports whether a name that could reach out is the program's own, or is used on a standard stream.
func (p *Program) isHarmlessUse(i int) bool {
	argument := strings.Trim(p.word(i+2), "\"'`")
	switch word := p.word(i); {
	case p.is("go"):
		return among(argument, "Args Stdin Stdout Stderr Exit Fatal Fatalf Println Printf EOF Writer Reader")
	case among(word, "PrintStream PrintWriter"):
		return p.word(i+1) != "(" || among(argument, "System new")
	case p.word(i+1) == "(" && among(argument, "0 1 /dev/stdin process"):
		return true
	case among(word, "open remove connect kill Path net"):
		// As a variable or a function of the program's own, these are common words.
		for j, t := range p.tokens {
			if t.text == word && (p.isDeclared(j) || p.word(j+1) == "=") {
				return true
			}
		}
		return among(p.word(i-1), selectors) && p.is("cpp")
	}
	return false
}
