package node

import (
	"errors"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// newDiskModule is js/native/disk.d.ts.
func newDiskModule(realm *engine.Realm) goja.Value {
	vm, exports := realm.VM, realm.VM.NewObject()
	realm.Method(exports, "stat", func(call goja.FunctionCall) goja.Value {
		file := call.Argument(0).String()
		info, err := realm.Loader.Stat(file)
		switch {
		case err == nil:
		case file == realm.Request.Path:
			info = trace.FileInfo{Size: int64(len(realm.Request.Text))}
		case errors.Is(err, trace.ErrUnavailable):
			return vm.ToValue("unavailable")
		default:
			realm.Record.NoteMissingFile()
			return nil
		}
		entry := vm.NewObject()
		_ = entry.Set("isDirectory", info.IsDirectory)
		_ = entry.Set("size", info.Size)
		return entry
	})
	refuse := func(file goja.Value) {
		realm.Record.StopBecause(trace.Because("engine.unreadable", trace.With{"file": trace.Text(file.String())}))
	}
	realm.Method(exports, "refuse", func(call goja.FunctionCall) goja.Value {
		refuse(call.Argument(0))
		return nil
	})
	realm.Method(exports, "read", func(call goja.FunctionCall) goja.Value {
		content, err := realm.Loader.ReadFile(call.Argument(0).String())
		if err != nil {
			if call.Argument(0).String() != realm.Request.Path {
				refuse(call.Argument(0))
			}
			content = []byte(realm.Request.Text)
		}
		return arrayBuffer(realm, content)
	})
	realm.Method(exports, "list", func(call goja.FunctionCall) goja.Value {
		entries, err := realm.Loader.ReadDirectory(call.Argument(0).String())
		if err != nil {
			refuse(call.Argument(0))
		}
		names := make([]any, len(entries))
		for index, entry := range entries {
			names[index] = entry.Name
		}
		return vm.NewArray(names...)
	})
	return exports
}
