package message

import (
	"testing"

	"loop-lsp/internal/trace"
)

func TestLocales(t *testing.T) {
	for locale, want := range map[string]Language{
		"zh": Chinese, "zh-cn": Chinese, "zh_CN.UTF-8": Chinese, "ZH-Hant-TW": Chinese, "en-GB": English, "zu": English, "zha": English, "C": English, "": English,
	} {
		if got := ForLocale(locale); got != want {
			t.Errorf("%q gives %s, want %s", locale, got, want)
		}
	}
}

func TestEachLanguageHasACatalogue(t *testing.T) {
	folders, _ := catalogue.ReadDir("catalogue")
	if len(folders) != len(Languages()) {
		t.Errorf("there are %d catalogues for %v", len(folders), Languages())
	}
	for _, language := range Languages() {
		readCatalogue(t, string(language))
	}
}

func TestChineseHasSpacesBesideLatinOnly(t *testing.T) {
	in := func(models ...trace.Model) trace.Reason {
		return trace.Because("claim.holds-in", trace.With{"models": Models(models)})
	}
	browser, node := trace.Model{}, trace.Model{Title: "Node"}
	for _, test := range []struct {
		argument        trace.Argument
		plain, markdown string
	}{
		{in(browser), "它在浏览器中成立。", "它在浏览器中成立。"},
		{in(browser, node), "它在浏览器和 Node 中成立。", "它在浏览器和 Node 中成立。"},
		{At(line("", 4, 1)), "（第 4 行）", "（第 4 行）"},
		{trace.Milliseconds(1), "1 毫秒", "1 毫秒"},
		{trace.Because("difference.still-printed", trace.With{"log": trace.Output("第1步 a\x00中")}), `“第1步 a\x00中”仍会输出。`, "`第1步 a\\x00中` 仍会输出。"},
	} {
		plain, markdown := Printer{Language: Chinese}.Write(test.argument), Printer{Language: Chinese, Markdown: true}.Write(test.argument)
		if plain != test.plain || markdown != test.markdown {
			t.Errorf("got %q and %q, want %q and %q", plain, markdown, test.plain, test.markdown)
		}
	}
}
