module loop-lsp

go 1.26.8

ignore node_modules

require (
	github.com/BurntSushi/toml v1.6.0
	github.com/andybalholm/cascadia v1.3.5
	github.com/dop251/goja v0.0.0-20261203221755-2444fb574d84
	github.com/evanw/esbuild v0.28.2
	github.com/git-pkgs/gitignore v1.4.0
	github.com/go-sourcemap/sourcemap v2.1.3+incompatible
	github.com/jeandeaual/go-locale v0.0.0-20250612000132-0ef82f21eade
	github.com/nicksnyder/go-i18n/v2 v2.7.0
	github.com/nlnwa/whatwg-url v0.6.2
	github.com/rivo/uniseg v0.4.7
	github.com/sourcegraph/jsonrpc2 v0.2.5
	github.com/tailscale/hujson v0.0.0-20260727124030-b80ff77dac4f
	github.com/tliron/glsp v0.2.2
	github.com/yuin/goldmark v1.8.7
	golang.org/x/net v0.65.0
	golang.org/x/term v0.49.0
	golang.org/x/text v0.45.0
	golang.org/x/tools v0.53.0
)

require github.com/dlclark/regexp2/v2 v2.11.0 // indirect

require (
	github.com/bits-and-blooms/bitset v1.20.0 // indirect
	github.com/google/pprof v0.0.0-20230207041349-798e818bf904 // indirect
	golang.org/x/crypto v0.62.0
	golang.org/x/sys v0.51.0
)
