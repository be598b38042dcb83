package lsp

import (
	"testing"

	"loop-lsp/internal/testkit/fakeeditor"
)

func TestTheSettingOverridesTheLocale(t *testing.T) {
	const english, chinese = "both #1 sync", "均为 #1 同步"
	for _, test := range []struct{ locale, setting, want string }{
		{"zh-cn", "auto", chinese}, {"zh-cn", "en", english}, {"de", "auto", english}, {"en", "zh", chinese}, {"zh-cn", "fr", chinese},
	} {
		editor := startEditor(t, fakeeditor.Options{Locale: test.locale, InitializationOptions: object{"language": test.setting}})
		wantLabels(t, editor.Open("main.js", "console.log(1);"), test.want)
	}
}
