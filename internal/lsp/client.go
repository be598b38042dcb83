package lsp

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// patience is how long the client has to answer a request of the server's.
const patience = 30 * time.Second

// Errors from the connection are dropped here: they mean that the client has left, and then the
// server is about to stop.

func (server *server) reply(request *jsonrpc2.Request, result any, failure *jsonrpc2.Error) {
	switch {
	case request.Notif:
	case failure != nil:
		_ = server.connection.ReplyWithError(server.ctx, request.ID, failure)
	default:
		_ = server.connection.Reply(server.ctx, request.ID, result)
	}
}

func (server *server) currentPrinter() message.Printer {
	return message.Printer{Language: server.language.Load().(message.Language)}
}

func (server *server) say(reason trace.Reason) string { return server.currentPrinter().Say(reason) }

func (server *server) refusal(code int64, reason trace.Reason) *jsonrpc2.Error {
	return &jsonrpc2.Error{Code: code, Message: server.say(reason)}
}

func (server *server) notify(method string, params any) {
	_ = server.connection.Notify(server.ctx, method, params)
}

// ask sends a request to the client and waits for its answer. The handler of a notification must
// call it from a new goroutine, since no answer is read until the handler returns.
func (server *server) ask(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(server.ctx, patience)
	defer cancel()
	return server.connection.Call(ctx, method, params, result)
}

// tell sends a request whose answer does not matter. Such requests arrive in the order they were told.
func (server *server) tell(method string, params any) {
	_, _ = server.connection.DispatchCall(server.ctx, method, params)
}

func (server *server) showWarning(text string) {
	server.notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{
		Type: protocol.MessageTypeWarning, Message: serverName + ": " + text,
	})
}

// contain is deferred wherever work starts, so that a bug costs one answer and not the server.
func (server *server) contain(failed func(error)) {
	if fault := recover(); fault != nil {
		err := message.Error(trace.Because("server.internal-error", trace.With{"fault": trace.Text(fmt.Sprint(fault))}))
		server.log.Printf("%v\n%s", err, debug.Stack())
		failed(err)
	}
}
