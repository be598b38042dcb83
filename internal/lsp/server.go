// Package lsp is the language server. It maps a session to the protocol and words nothing about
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
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/message"
	"loop-lsp/internal/session"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
)

const (
	serverName = "loop-lsp"
	// collectAbove keeps the garbage of a flood of logs from doubling the server's size.
	collectAbove = 128 << 20
)

// The error codes that LSP adds to JSON-RPC's.
const (
	codeNotInitialized   = -32002
	codeRequestCancelled = -32800
	codeContentModified  = -32801
	codeRequestFailed    = -32803
)

// Options holds what a server is told at its start.
type Options struct {
	Version string
	// Log gets what goes wrong where no client can be told.
	Log io.Writer
	// ClientProcess is the id of a process that the server must not outlive, or zero.
	ClientProcess int
	// Language is for a client that gives no locale.
	Language message.Language
}

type server struct {
	version string
	session *session.Session
	log     *log.Logger
	// ctx ends when the server does.
	ctx context.Context
	// abandon ends the server, whose client has died.
	abandon context.CancelFunc

	// These are set before any other goroutine starts, or used by the connection's goroutine alone.
	connection *jsonrpc2.Conn
	client     client
	// ambient is the language of the client's locale, or else of the system's.
	ambient   message.Language
	stage     stage
	answering sync.WaitGroup

	// language holds the one in which the server speaks now.
	language atomic.Value

	// publishing keeps what is said about an older version from overtaking a newer one.
	// It also guards watched.
	publishing sync.Mutex
	watched    watched

	// mutex guards the rest, and is never held while talking to the client or to a worker.
	mutex         sync.Mutex
	settings      settings.Settings
	configuration configuration
	folders       []string
	// snapshots is replaced and never changed, so a copy of it can be read without the mutex.
	snapshots map[protocol.DocumentUri]*snapshot
	textCount int
	requests  map[jsonrpc2.ID]context.CancelFunc
}

// Serve talks to one client until it leaves, and reports whether it asked for a shutdown first. It
// closes the session.
func Serve(work *session.Session, input io.Reader, output io.Writer, options Options) (orderly bool) {
	debug.SetMemoryLimit(collectAbove)
	ctx, stop := context.WithCancel(context.Background())
	server := &server{
		version:   options.Version,
		session:   work,
		log:       log.New(options.Log, serverName+": ", 0),
		ctx:       ctx,
		abandon:   stop,
		ambient:   options.Language,
		settings:  settings.Default(),
		snapshots: map[protocol.DocumentUri]*snapshot{},
		requests:  map[jsonrpc2.ID]context.CancelFunc{},
	}
	server.language.Store(options.Language)
	defer work.Close()
	defer stop()
	server.endWithProcess(options.ClientProcess)
	stream := newStream(input, output, func(reason error) {
		if !errors.Is(reason, io.EOF) {
			server.log.Print(server.say(trace.Because("server.cannot-read", trace.With{"cause": message.Why(reason)})))
		}
		server.finishRequests()
	})
	select {
	case <-jsonrpc2.NewConn(context.Background(), stream, server, jsonrpc2.SetLogger(server.log)).DisconnectNotify():
		return server.stage == shutDown
	case <-ctx.Done():
		return false
	}
}

// call is one message from the client on its way through a handler.
type call struct {
	*server
	// ctx ends when the client cancels the request.
	ctx context.Context
	// documents holds the open documents as they were when the message arrived.
	documents map[protocol.DocumentUri]*snapshot
	printer   message.Printer
}

// Handle receives every message, in order.
func (server *server) Handle(_ context.Context, connection *jsonrpc2.Conn, request *jsonrpc2.Request) {
	if server.connection == nil {
		server.connection = connection
	}
	if server.handleLifecycle(request) {
		return
	}
	server.mutex.Lock()
	call := &call{server: server, ctx: server.ctx, documents: server.snapshots, printer: server.currentPrinter()}
	if request.Notif {
		server.mutex.Unlock()
		if _, err := call.dispatch(request); err != nil && err.Code != jsonrpc2.CodeMethodNotFound {
			server.log.Printf("%s: %s", request.Method, err.Message)
		}
		return
	}
	ctx, cancel := context.WithCancel(server.ctx)
	call.ctx, server.requests[request.ID] = ctx, cancel
	server.mutex.Unlock()

	server.answering.Go(func() {
		defer cancel()
		result, err := call.dispatch(request)
		server.mutex.Lock()
		delete(server.requests, request.ID)
		server.mutex.Unlock()
		server.reply(request, result, err)
	})
}

// dispatch runs a message's handler, and turns whatever goes wrong into the protocol's error.
func (call *call) dispatch(request *jsonrpc2.Request) (result any, failure *jsonrpc2.Error) {
	defer call.contain(func(err error) {
		failure = call.refusal(jsonrpc2.CodeInternalError, message.Why(err))
	})
	result, validMethod, validParams, err := call.Handle(&glsp.Context{Method: request.Method, Params: paramsOf(request)})
	switch {
	case !validMethod:
		return nil, call.refusal(jsonrpc2.CodeMethodNotFound, trace.Because("server.unknown-method", trace.With{"method": trace.Code(request.Method)}))
	case !validParams:
		return nil, call.refusal(jsonrpc2.CodeInvalidParams, trace.Because("server.invalid-parameters", trace.With{"cause": trace.Text(fmt.Sprint(err))}))
	case call.ctx.Err() != nil:
		return nil, call.refusal(codeRequestCancelled, trace.Because("server.cancelled", nil))
	case errors.Is(err, session.ErrOutdated):
		return nil, call.refusal(codeContentModified, message.Why(err))
	case err != nil:
		return nil, call.refusal(codeRequestFailed, message.Why(err))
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

func paramsOf(request *jsonrpc2.Request) []byte {
	if request.Params == nil {
		return nil
	}
	return *request.Params
}
