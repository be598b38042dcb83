// Package lsp is the language server. It maps reports to the protocol and words nothing about
// programs itself. Each feature has a file, and features.go lists them.
//
// Notifications are handled one at a time, in order. A request takes the documents as they were when
// it arrived and is answered from a goroutine of its own, so no program can hold up an edit.
//
// The protocol's types and its dispatch are glsp's. Its server is not used, since it answers one
// message at a time, and it stops at LSP 3.16, so the types of inlay hints are declared here.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/runner"
	"loop-lsp/internal/settings"
)

const (
	serverName = "loop-lsp"
	// poolSize leaves room for other files and for hovers beside a file that never ends.
	poolSize = 4
)

// The error codes that LSP adds to JSON-RPC's.
const (
	codeNotInitialized   = -32002
	codeRequestCancelled = -32800
	codeContentModified  = -32801
	codeRequestFailed    = -32803
)

type server struct {
	version string
	pool    *runner.Pool
	log     *log.Logger
	// ctx ends when the server does.
	ctx context.Context

	// These are set before any other goroutine starts, or used by the connection's goroutine alone.
	connection *jsonrpc2.Conn
	client     client
	stage      stage
	answering  sync.WaitGroup

	// publishing keeps what is said about an older version from overtaking a newer one.
	publishing sync.Mutex

	// mutex guards the rest, and is never held while talking to the client or to a worker.
	mutex         sync.Mutex
	settings      settings.Settings
	configuration configuration
	folders       []string
	// snapshots and buffers are replaced and never changed, so they can be read without the mutex.
	snapshots map[protocol.DocumentUri]*snapshot
	buffers   map[string]string
	textCount int
	requests  map[jsonrpc2.ID]context.CancelFunc
}

// Serve talks to one client until it leaves, and reports whether it asked for a shutdown first.
func Serve(input io.Reader, output, errorOutput io.Writer, version string) (orderly bool) {
	ctx, stop := context.WithCancel(context.Background())
	server := &server{
		version:   version,
		pool:      runner.NewPool(poolSize),
		log:       log.New(errorOutput, serverName+": ", 0),
		ctx:       ctx,
		settings:  settings.Default(),
		snapshots: map[protocol.DocumentUri]*snapshot{},
		buffers:   map[string]string{},
		requests:  map[jsonrpc2.ID]context.CancelFunc{},
	}
	defer server.pool.Close()
	defer stop()
	stream := newStream(input, output, func(reason error) {
		if !errors.Is(reason, io.EOF) {
			server.log.Print("cannot read the client's messages: ", reason)
		}
		server.finishRequests()
	})
	<-jsonrpc2.NewConn(ctx, stream, server, jsonrpc2.SetLogger(server.log)).DisconnectNotify()
	return server.stage == shutDown
}

// call is one message from the client on its way through a handler.
type call struct {
	*server
	// ctx ends when the client cancels the request.
	ctx context.Context
	// documents holds the open documents as they were when the message arrived.
	documents map[protocol.DocumentUri]*snapshot
}

// Handle receives every message, in order.
func (server *server) Handle(_ context.Context, connection *jsonrpc2.Conn, message *jsonrpc2.Request) {
	if server.connection == nil {
		server.connection = connection
	}
	if server.handleLifecycle(message) {
		return
	}
	server.mutex.Lock()
	call := &call{server: server, ctx: server.ctx, documents: server.snapshots}
	if message.Notif {
		server.mutex.Unlock()
		if _, err := call.dispatch(message); err != nil && err.Code != jsonrpc2.CodeMethodNotFound {
			server.log.Printf("%s: %s", message.Method, err.Message)
		}
		return
	}
	ctx, cancel := context.WithCancel(server.ctx)
	call.ctx, server.requests[message.ID] = ctx, cancel
	server.mutex.Unlock()

	server.answering.Go(func() {
		defer cancel()
		result, err := call.dispatch(message)
		server.mutex.Lock()
		delete(server.requests, message.ID)
		server.mutex.Unlock()
		server.reply(message, result, err)
	})
}

// dispatch runs a message's handler, and turns whatever goes wrong into the protocol's error.
func (call *call) dispatch(message *jsonrpc2.Request) (result any, failure *jsonrpc2.Error) {
	defer call.contain(func(err error) {
		failure = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: err.Error()}
	})
	result, validMethod, validParams, err := call.Handle(&glsp.Context{Method: message.Method, Params: paramsOf(message)})
	switch {
	case !validMethod:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "unknown method " + message.Method}
	case !validParams:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: fmt.Sprint("invalid parameters: ", err)}
	case call.ctx.Err() != nil:
		return nil, &jsonrpc2.Error{Code: codeRequestCancelled, Message: "the request was cancelled"}
	case errors.Is(err, errOutdated):
		return nil, &jsonrpc2.Error{Code: codeContentModified, Message: err.Error()}
	case err != nil:
		return nil, &jsonrpc2.Error{Code: codeRequestFailed, Message: err.Error()}
	}
	return result, nil
}

func (call *call) cancelRequest(params *struct{ ID jsonrpc2.ID }) (any, error) {
	call.mutex.Lock()
	defer call.mutex.Unlock()
	if cancel, pending := call.requests[params.ID]; pending {
		cancel()
	}
	return nil, nil
}

func paramsOf(message *jsonrpc2.Request) []byte {
	if message.Params == nil {
		return nil
	}
	return *message.Params
}
