// Package fakeeditor drives a language server process as an editor would, for tests and the
// benchmark. It shares no protocol code with the server, so that each checks the other.
package fakeeditor

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"time"
)

// patience turns a server that hangs into an error.
const patience = 2 * time.Minute

// Object is a JSON object.
type Object = map[string]any

// Message is a request, a response or a notification.
type Message struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *Error
}

// Error is the server's answer to a request that failed.
type Error struct {
	Code    int
	Message string
}

func (err *Error) Error() string { return fmt.Sprintf("error %d: %s", err.Code, err.Message) }

// Connection is a server process and the messages to and from it. It is safe for concurrent use.
type Connection struct {
	Command *exec.Cmd
	stderr  bytes.Buffer

	writing sync.Mutex
	stdin   io.WriteCloser

	mutex   sync.Mutex
	lastID  int
	pending map[string]chan Message
	answers map[string]any
	// received holds what the server sent of its own accord, until Await takes it.
	received []Message
	arrival  chan struct{}
	ended    chan struct{}
}

// Connect starts a server.
func Connect(command *exec.Cmd) (*Connection, error) {
	connection := &Connection{
		Command: command, pending: map[string]chan Message{}, answers: map[string]any{},
		arrival: make(chan struct{}), ended: make(chan struct{}),
	}
	command.Stderr = &connection.stderr
	stdout, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if connection.stdin, err = command.StdinPipe(); err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	go connection.read(bufio.NewReader(stdout))
	return connection, nil
}

func (connection *Connection) read(reader *bufio.Reader) {
	defer close(connection.ended)
	for {
		header, err := textproto.NewReader(reader).ReadMIMEHeader()
		length, _ := strconv.Atoi(header.Get("Content-Length"))
		body := make([]byte, length)
		var message Message
		if _, readErr := io.ReadFull(reader, body); err != nil || readErr != nil || json.Unmarshal(body, &message) != nil {
			return
		}

		connection.mutex.Lock()
		if response := connection.pending[string(message.ID)]; response != nil && message.Method == "" {
			delete(connection.pending, string(message.ID))
			response <- message
		} else {
			connection.received = append(connection.received, message)
			close(connection.arrival)
			connection.arrival = make(chan struct{})
		}
		if message.Method != "" && message.ID != nil {
			go connection.send(Object{"id": message.ID, "result": connection.answers[message.Method]})
		}
		connection.mutex.Unlock()
	}
}

// Answer sets the result that the server gets for a request of its own. The default is null.
func (connection *Connection) Answer(method string, result any) {
	connection.mutex.Lock()
	defer connection.mutex.Unlock()
	connection.answers[method] = result
}

// SendBody sends any bytes as one message. A failure shows when an answer is awaited.
func (connection *Connection) SendBody(body []byte) {
	connection.writing.Lock()
	defer connection.writing.Unlock()
	fmt.Fprintf(connection.stdin, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

func (connection *Connection) send(message Object) {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err != nil {
		panic(err)
	}
	connection.SendBody(body)
}

// Notify sends a notification.
func (connection *Connection) Notify(method string, params any) {
	connection.send(Object{"method": method, "params": params})
}

// Pending is a request that has been sent.
type Pending struct {
	connection *Connection
	id         int
	response   chan Message
}

// Request sends a request and does not wait.
func (connection *Connection) Request(method string, params any) Pending {
	connection.mutex.Lock()
	connection.lastID++
	pending := Pending{connection, connection.lastID, make(chan Message, 1)}
	connection.pending[strconv.Itoa(pending.id)] = pending.response
	connection.mutex.Unlock()
	connection.send(Object{"id": pending.id, "method": method, "params": params})
	return pending
}

// Cancel tells the server that the answer is no longer wanted. It must still give one.
func (pending Pending) Cancel() {
	pending.connection.Notify("$/cancelRequest", Object{"id": pending.id})
}

// IsAnswered reports whether Wait would return at once.
func (pending Pending) IsAnswered() bool { return len(pending.response) > 0 }

// Wait decodes the answer into result, unless that is nil. The server's error is an *Error.
func (pending Pending) Wait(result any) error {
	select {
	case message := <-pending.response:
		if message.Error != nil {
			return message.Error
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(message.Result, result)
	case <-pending.connection.ended:
		if pending.IsAnswered() {
			return pending.Wait(result)
		}
		return errors.New("the server ended without answering")
	case <-time.After(patience):
		return errors.New("the server did not answer")
	}
}

// Await takes the server's first own message of a method that accept, unless it is nil, agrees to.
// An error about a message without an id has no method.
func (connection *Connection) Await(method string, accept func(Message) bool) (Message, error) {
	deadline := time.After(patience)
	for ended := false; ; {
		connection.mutex.Lock()
		index := slices.IndexFunc(connection.received, func(message Message) bool {
			return message.Method == method && (accept == nil || accept(message))
		})
		var found Message
		if index >= 0 {
			found = connection.received[index]
			connection.received = slices.Delete(connection.received, index, index+1)
		}
		arrival := connection.arrival
		connection.mutex.Unlock()
		if index >= 0 {
			return found, nil
		}
		if ended {
			return Message{}, fmt.Errorf("the server ended without sending %s", method)
		}
		select {
		case <-arrival:
		case <-connection.ended:
			ended = true
		case <-deadline:
			return Message{}, fmt.Errorf("the server did not send %s", method)
		}
	}
}

// TakeReceived returns and forgets the server's own messages so far.
func (connection *Connection) TakeReceived() []Message {
	connection.mutex.Lock()
	defer connection.mutex.Unlock()
	received := connection.received
	connection.received = nil
	return received
}

// Hangup closes the server's input, and returns its exit code and what it wrote to standard error.
func (connection *Connection) Hangup() (code int, stderr string) {
	connection.stdin.Close()
	return connection.WaitForExit()
}

// WaitForExit is Hangup with the input left open.
func (connection *Connection) WaitForExit() (code int, stderr string) {
	select {
	case <-connection.ended:
	case <-time.After(patience):
		_ = connection.Command.Process.Kill()
	}
	_ = connection.Command.Wait() // The exit code tells.
	return connection.Command.ProcessState.ExitCode(), connection.stderr.String()
}
