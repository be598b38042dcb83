package node

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/idna"
	"golang.org/x/text/encoding/unicode"

	"loop-lsp/internal/sim/engine"
)

// newBytesModule is js/native/bytes.d.ts.
func newBytesModule(realm *engine.Realm) goja.Value {
	exports := realm.VM.NewObject()
	realm.Method(exports, "encode", func(call goja.FunctionCall) goja.Value {
		text, _ := call.Argument(0).ToString().(goja.String)
		return arrayBuffer(realm, encode(text, call.Argument(1).String()))
	})
	realm.Method(exports, "decode", func(call goja.FunctionCall) goja.Value {
		return decode(realm, bytesOf(call.Argument(0)), call.Argument(1).String())
	})
	for name, convert := range map[string]func(string) (string, error){"toPunycode": idna.Punycode.ToASCII, "fromPunycode": idna.Punycode.ToUnicode} {
		realm.Method(exports, name, func(call goja.FunctionCall) goja.Value {
			converted, err := convert(call.Argument(0).String())
			if err != nil {
				panic(realm.NewError("RangeError", "Invalid input"))
			}
			return realm.VM.ToValue(converted)
		})
	}
	return exports
}

// bytesOf returns the memory of a Uint8Array.
func bytesOf(value goja.Value) []byte {
	content, _ := value.Export().([]byte)
	return content
}

func arrayBuffer(realm *engine.Realm, content []byte) goja.Value {
	return realm.VM.ToValue(realm.VM.NewArrayBuffer(append([]byte{}, content...)))
}

func encode(text goja.String, encoding string) (content []byte) {
	switch encoding {
	case "utf8":
		return []byte(text.String())
	case "hex":
		// Node keeps what comes before the first bad digit.
		content, _ = hex.DecodeString(text.String())
	case "base64", "base64url":
		digits, _, _ := strings.Cut(text.String(), "=")
		content, _ = base64.RawStdEncoding.DecodeString(strings.Map(base64Digit, digits))
	case "utf16le":
		for index := range text.Length() {
			content = binary.LittleEndian.AppendUint16(content, text.CharAt(index))
		}
	default:
		for index := range text.Length() {
			content = append(content, byte(text.CharAt(index)))
		}
	}
	return content
}

// base64Digit reads either alphabet and drops everything else, as Node does.
func base64Digit(character rune) rune {
	switch {
	case character == '-':
		return '+'
	case character == '_':
		return '/'
	case character == '+', '/' <= character && character <= '9', 'A' <= character && character <= 'Z', 'a' <= character && character <= 'z':
		return character
	}
	return -1
}

func decode(realm *engine.Realm, content []byte, encoding string) goja.Value {
	var units []uint16
	switch encoding {
	case "utf8":
		text, _ := unicode.UTF8.NewDecoder().Bytes(content)
		return realm.VM.ToValue(string(text))
	case "hex":
		return realm.VM.ToValue(hex.EncodeToString(content))
	case "base64":
		return realm.VM.ToValue(base64.StdEncoding.EncodeToString(content))
	case "base64url":
		return realm.VM.ToValue(base64.RawURLEncoding.EncodeToString(content))
	case "utf16le":
		for ; len(content) > 1; content = content[2:] {
			units = append(units, binary.LittleEndian.Uint16(content))
		}
	default:
		for _, unit := range content {
			if encoding == "ascii" {
				unit &= 0x7f
			}
			units = append(units, uint16(unit))
		}
	}
	return goja.StringFromUTF16(units)
}
