package judge

// Some failures come from where a program runs, and not from its search: the disk is full, or
// the sandbox has refused something. The user must be told which.

import (
	"fmt"
	"os"
	"strings"

	"example.com/queens/internal/judge/contain"
	"example.com/queens/internal/judge/verdict"
	"example.com/queens/internal/text/lazy"
)

// The system's words for these troubles, as each runtime passes them on. Without a network, looking up a name fails first.
var (
	saysDiskFull = lazy.Compile(`(?i)no space left|quota exceeded|not enough space|ENOSPC|EDQUOT`)
	saysRefused  = lazy.Compile(`(?i)permission denied|operation not permitted|AccessDenied|\bE(?:ACCES|PERM)\b|` +
		`name resolution|UnknownHost|getaddrinfo|fetch failed`)
)

const confinedHint = "The program is confined: it can use the files of its own folder, but no others of yours, no network and no other process. " +
	"If you trust it, --no-sandbox lifts that."

// lastWords is what a failure said: the error if there is one, and else the program's output apart from its right cases.
func lastWords(r *Report, err error) string {
	if err != nil {
		return err.Error()
	}
	said := append([]string{r.Output, errorsOf(r)}, r.Notes...)
	for _, c := range r.Cases {
		if c.Verdict != Accepted {
			said = append(said, c.Prints, c.Returned)
		}
	}
	return strings.Join(said, "\n")
}

func errorsOf(r *Report) (text string) {
	for _, e := range r.Errors {
		text += e.Message + "\n"
	}
	return text
}

// checkDisk fails if want of room may be why a program failed with these words.
func checkDisk(said string) error {
	mebibytes := 1
	if saysDiskFull().MatchString(said) {
		mebibytes = 64 // a compiler takes its files away as it fails
	}
	if contain.TryRoom(mebibytes) == nil {
		return nil
	}
	return fmt.Errorf("cannot judge: the disk of the temporary folder %s is full, or cannot be written: make room, or set TMPDIR to another folder", os.TempDir())
}

// explainSurroundings takes what came of judging a job, which is nil if there is only an error.
func explainSurroundings(request Request, j *job, err error) error {
	var report *Report
	if err == nil {
		report = j.report
	}
	failed, said := err != nil || report.Verdict != Accepted, lastWords(report, err)
	if failed && request.isLocal {
		if err := checkDisk(said); err != nil {
			return err
		}
	}
	isConfined := request.isLocal && len(request.Command) == 0 && request.Machine.Confines()
	switch {
	case !isConfined || !saysRefused().MatchString(said):
	case err != nil:
		return fmt.Errorf("%w\n%s", err, confinedHint)
	case saysRefused().MatchString(errorsOf(report)):
		report.Cause, report.Hint = verdict.CauseConfined, confinedHint
	default:
		j.note("%s", confinedHint)
	}
	return err
}
