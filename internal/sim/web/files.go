package web

import (
	"errors"
	"path"

	"github.com/dop251/goja"

	"loop-lsp/internal/sim/engine"
	"loop-lsp/internal/trace"
)

// newFilesModule is native/web-files.
func newFilesModule(realm *engine.Realm) goja.Value {
	vm, exports := realm.VM, realm.VM.NewObject()
	_ = exports.Set("page", path.Base(realm.Request.Path))
	realm.Method(exports, "read", func(call goja.FunctionCall) goja.Value {
		file := path.Join(path.Dir(realm.Request.Path), call.Argument(0).String())
		if info, err := realm.Loader.Stat(file); err != nil || info.IsDirectory {
			return nil
		}
		content, err := realm.Loader.ReadFile(file)
		if errors.Is(err, trace.ErrUnavailable) {
			realm.Record.StopBecause(engine.Unreadable(file))
		} else if err != nil {
			return nil
		}
		// The program may write to the buffer, and the loader keeps the content for the next run.
		return vm.ToValue(vm.NewArrayBuffer(append([]byte{}, content...)))
	})
	realm.Method(exports, "isLoaded", func(call goja.FunctionCall) goja.Value {
		return vm.ToValue(realm.Libraries.IsLoaded(call.Argument(0).String()))
	})
	return exports
}
