package lang

// What C and C++ share: a build that catches wrong indexes, and the reading of its crashes.

import (
	"context"
	"errors"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/text/lazy"
)

const (
	// probeTime is for a program that ends as soon as it has started. A broken sanitizer may hang there.
	probeTime = 5 * time.Second
	// abortSignal is SIGABRT, which js/wasm does not name.
	abortSignal = syscall.Signal(6)
)

// standIns are the headers of the DOS compilers that many courses still use, and those that Visual Studio puts in a project.
var standIns = map[string]string{
	"conio.h":  "static inline void clrscr(void) {}\nstatic inline int getch(void) { return 13; }\nstatic inline int _getch(void) { return 13; }\n",
	"stdafx.h": "#include <stdio.h>\n#include \"tchar.h\"\n",
	"pch.h":    "",
	"tchar.h":  "#define _TCHAR char\n#define _tmain main\n",
}

func (w *workspace) writeStandIns() (err error) {
	for name, text := range standIns {
		err = errors.Join(err, w.Write("queens_headers/"+name, text))
	}
	return err
}

var (
	nativeMain      = lazy.Compile(`\b(?:_t)?main\s*\(`)
	nativeUnary     = lazy.Compile(`[\w>*&]\s+[*&]*(\w+)\s*\(\s*(?:const\s+)?(?:int|long|unsigned|size_t)[\w ]*\s\w+\s*\)\s*(?:const\s*)?\{`)
	nativeInput     = lazy.Compile(`\bcin\b|scanf(?:_s)?\s*\(|\b(?:fgets|gets|getchar|getline)\s*\(`)
	nativeArguments = lazy.Compile(`\b(?:argv|av|args)\s*\[\s*[^\]\s]|\bgetopt`)
	lacksSanitizer  = lazy.Compile(`(?i)[al]san\b|sanitize|clang_rt`)
)

// gccRuntime matches PREFIX/lib/gcc/TARGET/..., where GCC keeps its runtime and Clang finds it.
var gccRuntime = lazy.Compile(`^(.*?)/lib(?:64)?/gcc/([^/]+)/`)

func locateCompiler(ctx context.Context, w *workspace) (toolchain, error) {
	lines, err := w.ask(ctx, contain.Spec{Argv: []string{w.tools[0], "-print-libgcc-file-name"}}, "", 1)
	if err != nil {
		return toolchain{}, err
	}
	parts := []string{"bin", "include", "lib", "lib64", "libexec"}
	found := toolchain{tools: w.tools, readable: installed(w.tools[0], parts...)}
	if match := gccRuntime().FindStringSubmatch(lines[len(lines)-1]); match != nil {
		found.readable = append(found.readable, under(match[1]+"/", append(parts, match[2])...)...)
	}
	return found, nil
}

// A nativeBuild runs one compiler, with the sanitizer for as long as that works.
type nativeBuild struct {
	*workspace
	source *Source
	plain  bool
}

func newNativeBuild(w *workspace, s *Source) (*nativeBuild, error) {
	w.env = append(w.env, "LC_ALL=C", "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:quarantine_size_mb=32:print_legend=0:malloc_context_size=0:color=never",
		"UBSAN_OPTIONS=print_stacktrace=1:color=never")
	return &nativeBuild{workspace: w, source: s}, w.writeStandIns()
}

func (b *nativeBuild) argv() []string { return []string{b.Path("program.exe")} }

func (b *nativeBuild) run(ctx context.Context, arguments ...string) error {
	return b.compile(ctx, slices.Concat(b.tools[:1], []string{"-w", "-ftabstop=1", "-idirafter", ".", "-idirafter", "queens_headers", "-I", neighbourFolder}, arguments)...)
}

// link builds the program from these options and files, and the sources beside it.
func (b *nativeBuild) link(ctx context.Context, arguments ...string) error {
	for _, name := range b.source.neighbourSources() {
		included := regexp.MustCompile(`#\s*include\s*"` + regexp.QuoteMeta(name))
		if !included.MatchString(b.source.text) {
			arguments = append(arguments, neighbourFolder+"/"+name)
		}
	}
	// Otherwise Clang makes a loop of an endless recursion, or takes it out.
	arguments = append(arguments, "-fno-optimize-sibling-calls", "-fno-finite-loops")
	arguments = append(arguments, "-O1", "-g1", "-pthread", "-lm", "-o", b.argv()[0])
	if b.plain {
		return b.run(ctx, arguments...)
	}
	sanitized := append(slices.Clone(arguments), "-fno-omit-frame-pointer", "-fsanitize=address,return")
	if runtime.GOOS == "linux" {
		// An older sanitizer collides now and then with a newer kernel's random addresses.
		sanitized = append(sanitized, "-no-pie")
	}
	err := b.run(ctx, sanitized...)
	if err == nil {
		if _, err = b.runTool(ctx, b.submission(contain.Spec{Argv: b.argv(), Time: probeTime})); !isCompileFailure(err) {
			return err
		}
	} else if !lacksSanitizer().MatchString(err.Error()) {
		return err
	}
	b.plain = true
	b.source.Notes = append(b.source.Notes, "AddressSanitizer does not work with this compiler, so a wrong index may go unnoticed.")
	return b.run(ctx, arguments...)
}

var (
	nativeCrash = lazy.Compile(`(?m)terminate called|libc\+\+abi: |^\S+: .*[Aa]ssertion .* failed|\S+: runtime error: |AddressSanitizer:DEADLYSIGNAL|={20,}\n==\d+==|==\d+==ERROR`)
	nativeCause = lazy.Compile(`(?:instance of '|exception of type )(\S+?)(?:'\s+what\(\):\s+(.*)|'?(?m:$))|([Aa]ssertion .* failed)|runtime error: (.*)|AddressSanitizer: ([\w-]+)`)
	uncaught    = lazy.Compile(`(exception of type \S+): `)
	callFails   = lazy.Compile(`queens_harness\.c(?:pp)?:\d+:\d+: error`)
	plainWords  = map[string]string{
		"heap-buffer-overflow": "an index is outside its vector or array", "stack-buffer-overflow": "an index is outside its array",
		"stack-buffer-underflow": "an index is below 0", "global-buffer-overflow": "an index is outside its array",
		"dynamic-stack-buffer-overflow": "an index is outside its array", "heap-use-after-free": "memory is used after it was freed",
		"SEGV": "a pointer or an index leads nowhere", "FPE": "a division by zero", "ABRT": "the program called abort",
	}
)

func explainNative(firstLine, trace string) string {
	// libc++ has the text of an exception on the line of its type.
	trace = uncaught().ReplaceAllString(trace, "$1'\nwhat(): ")
	switch match := nativeCause().FindStringSubmatch(trace); {
	case match == nil:
		return firstLine
	case match[1] != "":
		return strings.TrimSuffix("uncaught exception "+match[1]+": "+match[2], ": ")
	case strings.Contains(match[3], "size()"):
		return "index out of range: it is below 0, or past the end of the vector or string"
	case strings.Contains(match[3], "empty()"):
		return "an element is taken from a container that is empty"
	case match[5] != "":
		return strings.TrimSuffix("AddressSanitizer: "+match[5]+": "+plainWords[match[5]], ": ")
	default:
		return match[3] + match[4]
	}
}

// cannotCall words a failure that is in the harness's call, and not in the user's code.
func cannotCall(err error, s *Source, advice string) error {
	if failure, ok := errors.AsType[CompileFailure](err); ok && s.Function != "" && callFails().MatchString(failure.Output) {
		failure.Summary = "The judge cannot call " + s.Function + ": " + advice + "."
		return failure
	}
	return err
}
