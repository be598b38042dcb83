package web

import (
	"strconv"

	"github.com/dop251/goja"
)

// Carry rebuilds a packet of js/thread-link.js in another thread's runtime. A packet is nothing but
// arrays, buffers and primitives, and nobody changes it once it has been sent.
func Carry(packet goja.Value, to *goja.Runtime) goja.Value {
	object, isObject := packet.(*goja.Object)
	if !isObject {
		return packet
	}
	if object.ClassName() != "Array" {
		buffer, _ := object.Export().(goja.ArrayBuffer)
		return to.ToValue(to.NewArrayBuffer(buffer.Bytes()))
	}
	items := make([]any, object.Get("length").ToInteger())
	for index := range items {
		items[index] = Carry(object.Get(strconv.Itoa(index)), to)
	}
	return to.NewArray(items...)
}
