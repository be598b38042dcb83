package web

import (
	"encoding/base64"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"loop-lsp/internal/sim/engine"
)

var encodings = map[string]encoding.Encoding{
	"utf-8":        unicode.UTF8,
	"utf-16le":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"utf-16be":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	"windows-1252": charmap.Windows1252,
}

// newEncodingModule is native/web-encoding.
func newEncodingModule(realm *engine.Realm) goja.Value {
	vm, exports := realm.VM, realm.VM.NewObject()
	realm.Method(exports, "encode", func(call goja.FunctionCall) goja.Value {
		return vm.ToValue(vm.NewArrayBuffer([]byte(call.Argument(0).String())))
	})
	realm.Method(exports, "decode", func(call goja.FunctionCall) goja.Value {
		source, _ := call.Argument(0).Export().([]byte)
		// No byte becomes more than three.
		text := make([]byte, 3*len(source)+3)
		written, read, _ := encodings[call.Argument(1).String()].NewDecoder().Transform(text, source, call.Argument(2).ToBoolean())
		return vm.NewArray(string(text[:written]), read)
	})
	realm.Method(exports, "toBase64", func(call goja.FunctionCall) goja.Value {
		bytes, err := charmap.ISO8859_1.NewEncoder().String(call.Argument(0).String())
		if err != nil {
			return nil
		}
		return vm.ToValue(base64.StdEncoding.EncodeToString([]byte(bytes)))
	})
	realm.Method(exports, "fromBase64", func(call goja.FunctionCall) goja.Value {
		bytes, err := base64.RawStdEncoding.DecodeString(call.Argument(0).String())
		if err != nil {
			return nil
		}
		binary, _ := charmap.ISO8859_1.NewDecoder().Bytes(bytes)
		return vm.ToValue(string(binary))
	})
	return exports
}
