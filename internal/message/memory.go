package message

import (
	"encoding/binary"
	"math"
	"slices"

	"loop-lsp/internal/trace"
)

// memory holds the words of the reasons that one printer has said.
type memory struct {
	said map[string]string
	key  []byte
}

// Remembering returns a printer that words each distinct reason once, for the thousands of steps of
// a run, which mostly repeat. It is for one goroutine, and its fields must not change afterwards.
func (printer Printer) Remembering() Printer {
	printer.memory = &memory{said: map[string]string{}}
	return printer
}

func (memory *memory) say(printer Printer, reason trace.Reason) string {
	memory.key = appendKey(memory.key[:0], reason)
	words, known := memory.said[string(memory.key)]
	if !known {
		key := string(memory.key)
		words = printer.fill(reason)
		memory.said[key] = words
	}
	return words
}

// appendKey encodes an argument, so that two have the same key only if they read the same.
func appendKey(key []byte, argument trace.Argument) []byte {
	switch value := argument.(type) {
	case trace.Reason:
		names := make([]string, 0, 8)
		for name := range value.Arguments {
			names = append(names, name)
		}
		slices.Sort(names)
		key = appendNumber(appendText(key, 'r', value.Code), 'r', len(names))
		for _, name := range names {
			key = appendKey(appendText(key, 'a', name), value.Arguments[name])
		}
		return key
	case trace.AllOf:
		return appendList(key, '&', value)
	case trace.AnyOf:
		return appendList(key, '|', value)
	case trace.Span:
		return appendNumber(appendText(key, 's', value.File), 's', value.Start.Line)
	case trace.Text:
		return appendText(key, 't', string(value))
	case trace.Code:
		return appendText(key, 'c', string(value))
	case trace.Output:
		return appendText(key, 'o', string(value))
	case written:
		return appendText(key, 'w', string(value.Text))
	case trace.Count:
		return appendNumber(key, '#', int(value))
	case trace.Number:
		return appendNumber(key, 'n', int(value))
	case trace.Milliseconds:
		return binary.AppendUvarint(append(key, 'm'), math.Float64bits(float64(Time(float64(value)))))
	case trace.Flag:
		if value {
			return append(key, '1')
		}
	}
	return append(key, '0')
}

func appendNumber(key []byte, kind byte, number int) []byte {
	return binary.AppendVarint(append(key, kind), int64(number))
}

func appendText(key []byte, kind byte, text string) []byte {
	return append(appendNumber(key, kind, len(text)), text...)
}

func appendList(key []byte, kind byte, items []trace.Argument) []byte {
	key = appendNumber(key, kind, len(items))
	for _, item := range items {
		key = appendKey(key, item)
	}
	return key
}
