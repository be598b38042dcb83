package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestServeOptions(t *testing.T) {
	var conversation string
	for _, body := range []string{`{"id": 1, "method": "initialize", "params": {}}`, `{"id": 2, "method": "shutdown"}`} {
		conversation += fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	for commandLine, want := range map[string]int{
		"": exitSuccess, "--stdio --clientProcessId=123": exitSuccess, "--clientProcessId 123 --stdio": exitSuccess,
		"--clientProcessId": exitUsage, "--stdio=yes": exitUsage, "--port 1": exitUsage,
	} {
		if code, _, stderr := invoke(conversation, commandLine); code != want {
			t.Errorf("%q: exit %d with %s", commandLine, code, stderr)
		}
	}
}

func TestTheServerEndsWithTheProcessOfItsFlag(t *testing.T) {
	// Any process can stand in for the client's. A worker waits for its input.
	executable, _ := os.Executable()
	client := exec.Command(executable, "--worker")
	clientInput, err := client.StdinPipe()
	if err != nil || client.Start() != nil {
		t.Fatal("no process could be started:", err)
	}
	input, toServer := io.Pipe()
	defer toServer.Close()
	ended := make(chan int)
	go func() {
		ended <- dispatch(strings.Fields(fmt.Sprint("--clientProcessId ", client.Process.Pid)), input, io.Discard, io.Discard)
	}()
	// Once the server reads, it has seen the process.
	fmt.Fprint(toServer, "Content-")
	clientInput.Close()
	_ = client.Wait()
	if code := <-ended; code != exitFailure {
		t.Errorf("exit %d", code)
	}
}
