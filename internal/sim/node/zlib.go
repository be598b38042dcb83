package node

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"hash/crc32"
	"io"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

const (
	// maxUnpacked keeps a small archive from filling the worker's memory.
	maxUnpacked = 64 << 20
	// bytesPerStep is about how much is packed or unpacked in the time of one step of the budget.
	bytesPerStep = 32
	// unixSystem is what zlib writes in a gzip header.
	unixSystem = 3
)

type compressor interface {
	io.WriteCloser
	Flush() error
}

// newCompressor needs a level that has been checked.
func newCompressor(format string, level int, output io.Writer) (created compressor) {
	switch format {
	case "gzip":
		writer, _ := gzip.NewWriterLevel(output, level)
		writer.OS = unixSystem
		return writer
	case "deflate":
		created, _ = zlib.NewWriterLevel(output, level)
	default:
		created, _ = flate.NewWriter(output, level)
	}
	return created
}

func decompress(format string, input *bytes.Reader) (output []byte, err error) {
	var reader io.Reader
	switch format {
	case "gzip":
		return gunzip(input)
	case "deflate":
		if reader, err = zlib.NewReader(input); err != nil {
			return nil, err
		}
	default:
		reader = flate.NewReader(input)
	}
	return io.ReadAll(io.LimitReader(reader, maxUnpacked))
}

// gunzip reads one member after another. As in Node, padding that starts with a zero ends the input.
func gunzip(input *bytes.Reader) (output []byte, err error) {
	for isFirst := true; len(output) < maxUnpacked; isFirst = false {
		var magic [2]byte
		count, _ := input.ReadAt(magic[:], input.Size()-int64(input.Len()))
		if !isFirst && magic[0] == 0 {
			break
		}
		if count == len(magic) && magic != [2]byte{0x1f, 0x8b} {
			return output, gzip.ErrHeader
		}
		member, err := gzip.NewReader(input)
		if err != nil {
			return output, err
		}
		member.Multistream(false)
		content, err := io.ReadAll(io.LimitReader(member, maxUnpacked))
		if output = append(output, content...); err != nil {
			return output, err
		}
	}
	return output, nil
}

func stateAfter(err error) string {
	switch {
	case err == nil:
		return "complete"
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return "short"
	case errors.Is(err, gzip.ErrHeader), errors.Is(err, zlib.ErrHeader):
		return "bad header"
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, zlib.ErrChecksum):
		return "bad checksum"
	}
	return "corrupt"
}

// newZlibModule is js/native/zlib.d.ts.
func newZlibModule(realm *engine.Realm) goja.Value {
	exports := realm.VM.NewObject()
	realm.Method(exports, "newCompressor", func(call goja.FunctionCall) goja.Value {
		var output bytes.Buffer
		writer := newCompressor(call.Argument(0).String(), int(call.Argument(1).ToInteger()), &output)
		return realm.Function("compress", func(call goja.FunctionCall) goja.Value {
			// Writing to memory cannot fail.
			count, _ := writer.Write(bytesOf(call.Argument(0)))
			switch call.Argument(1).String() {
			case "flush":
				_ = writer.Flush()
			case "finish":
				_ = writer.Close()
			}
			realm.Budget.CountWork(stepsPerOperation + count/bytesPerStep)
			return arrayBuffer(realm, output.Next(output.Len()))
		})
	})
	realm.Method(exports, "decompress", func(call goja.FunctionCall) goja.Value {
		input := bytes.NewReader(bytesOf(call.Argument(1)))
		output, err := decompress(call.Argument(0).String(), input)
		if len(output) >= maxUnpacked {
			realm.Record.StopBecause(trace.Because("node.large-archive", trace.With{"megabytes": trace.Number(maxUnpacked >> 20)}))
		}
		realm.Budget.CountWork(len(output) / bytesPerStep)
		result := realm.VM.NewObject()
		_ = result.Set("output", arrayBuffer(realm, output))
		_ = result.Set("state", stateAfter(err))
		_ = result.Set("used", input.Size()-int64(input.Len()))
		return result
	})
	realm.Method(exports, "crc32", func(call goja.FunctionCall) goja.Value {
		return realm.VM.ToValue(crc32.Update(uint32(call.Argument(1).ToInteger()), crc32.IEEETable, bytesOf(call.Argument(0))))
	})
	return exports
}
