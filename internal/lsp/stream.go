package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"reflect"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/jsonrpc2"

	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// maxMessageBytes is far above any document that is simulated, because editors also send the others.
const maxMessageBytes = 256 << 20

// stream frames messages as jsonrpc2's own stream does, but answers a malformed one and reads on,
// where that would hang up.
type stream struct {
	reader *bufio.Reader
	// beforeEnd runs when the input has ended, while answers can still be written.
	beforeEnd func(reason error)
	isClosed  atomic.Bool

	writing sync.Mutex
	writer  io.Writer
}

func newStream(input io.Reader, output io.Writer, beforeEnd func(error)) *stream {
	return &stream{reader: bufio.NewReader(input), writer: output, beforeEnd: beforeEnd}
}

func (stream *stream) ReadObject(object any) error {
	for !stream.isClosed.Load() {
		body, err := stream.readBody()
		if err != nil {
			stream.beforeEnd(err)
			return io.EOF // jsonrpc2 would log any other error, when the process may be gone already.
		}
		if err = json.Unmarshal(body, object); err == nil {
			return nil
		}
		reflect.ValueOf(object).Elem().SetZero()
		failure := jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: message.Plain(trace.Because("server.not-json-rpc", nil))}
		if _, malformed := errors.AsType[*json.SyntaxError](err); malformed {
			failure = jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: message.Plain(trace.Because("server.not-json", trace.With{"cause": message.Why(err)}))}
		}
		if err := stream.WriteObject(map[string]any{"jsonrpc": "2.0", "id": nil, "error": failure}); err != nil {
			return err
		}
	}
	return io.EOF
}

func (stream *stream) readBody() ([]byte, error) {
	header, err := textproto.NewReader(stream.reader).ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	length, err := strconv.Atoi(header.Get("Content-Length"))
	if err != nil || length < 0 || length > maxMessageBytes {
		return nil, message.Error(trace.Because("server.bad-length", trace.With{"megabytes": trace.Number(maxMessageBytes >> 20)}))
	}
	body := make([]byte, length)
	_, err = io.ReadFull(stream.reader, body)
	return body, err
}

func (stream *stream) WriteObject(object any) error {
	body, err := json.Marshal(object)
	if err != nil {
		return err
	}
	stream.writing.Lock()
	defer stream.writing.Unlock()
	_, err = fmt.Fprintf(stream.writer, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}

// Close ends the reading, since jsonrpc2 would complain of a late answer to a request that it has
// dropped. It leaves the input and the output to their owner.
func (stream *stream) Close() error {
	stream.isClosed.Store(true)
	return nil
}
