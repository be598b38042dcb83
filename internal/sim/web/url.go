package web

import (
	"github.com/dop251/goja"
	"github.com/nlnwa/whatwg-url/url"

	"loop-lsp/internal/sim/engine"
)

var urlSetters = map[string]func(*url.Url, string){
	"protocol": (*url.Url).SetProtocol, "username": (*url.Url).SetUsername, "password": (*url.Url).SetPassword,
	"host": (*url.Url).SetHost, "hostname": (*url.Url).SetHostname, "port": (*url.Url).SetPort,
	"pathname": (*url.Url).SetPathname, "search": (*url.Url).SetSearch, "hash": (*url.Url).SetHash,
}

// newURLModule is native/web-url.
func newURLModule(realm *engine.Realm) goja.Value {
	exports := realm.VM.NewObject()
	parts := func(address *url.Url, err error) goja.Value {
		if err != nil {
			return nil
		}
		return realm.VM.ToValue(map[string]any{
			"href": address.Href(false), "protocol": address.Protocol(), "username": address.Username(), "password": address.Password(),
			"host": address.Host(), "hostname": address.Hostname(), "port": address.Port(),
			"pathname": address.Pathname(), "search": address.Search(), "hash": address.Hash(),
		})
	}
	realm.Method(exports, "parse", func(call goja.FunctionCall) goja.Value {
		if goja.IsUndefined(call.Argument(1)) {
			return parts(url.Parse(call.Argument(0).String()))
		}
		base, err := url.Parse(call.Argument(1).String())
		if err != nil {
			return nil
		}
		return parts(base.Parse(call.Argument(0).String()))
	})
	realm.Method(exports, "update", func(call goja.FunctionCall) goja.Value {
		address, err := url.Parse(call.Argument(0).String())
		if err == nil {
			urlSetters[call.Argument(1).String()](address, call.Argument(2).String())
		}
		return parts(address, err)
	})
	return exports
}
