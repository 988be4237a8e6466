//go:build unix

package cli

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestServePrintsItsAddressOpensItAndStops(t *testing.T) {
	// This browser keeps a copy of the file that it is given, and that file's name.
	folder := t.TempDir()
	browser := filepath.Join(folder, "browser")
	if err := os.WriteFile(browser, []byte("#!/bin/sh\ncp \"$1\" \"$0.html\" && ln -s \"$1\" \"$0.given\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	serve := exec.CommandContext(t.Context(), "queens", "serve", "--listen", "0", "--no-run")
	serve.Env = append(os.Environ(), "BROWSER="+browser)
	stdout, err := serve.StdoutPipe()
	if err == nil {
		err = serve.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	parts := regexp.MustCompile(`^((http://127\.0\.0\.1:\d+/)\?token=(\w{26}))\n$`).FindStringSubmatch(line)
	if parts == nil {
		t.Fatalf("the first line is %q", line)
	}

	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, parts[2]+"api/run", strings.NewReader("{}"))
	request.Header.Set("Authorization", "Bearer "+parts[3])
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	if _ = response.Body.Close(); response.StatusCode != http.StatusForbidden {
		t.Errorf("with --no-run, a run got status %d", response.StatusCode)
	}

	given := ""
	for start := time.Now(); given == "" && time.Since(start) < time.Minute; time.Sleep(5 * time.Millisecond) {
		given, _ = os.Readlink(browser + ".given")
	}
	if page, _ := os.ReadFile(browser + ".html"); !strings.Contains(string(page), parts[1]) || strings.Contains(given, parts[3]) {
		t.Errorf("the browser was given %q, which holds %q", given, page)
	}

	if err := serve.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if _ = serve.Wait(); serve.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("it ended with %v", serve.ProcessState)
	}
	if _, err := os.Stat(given); err == nil {
		t.Errorf("%s was left behind", given)
	}
}
