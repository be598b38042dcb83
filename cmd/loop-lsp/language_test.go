package main

import (
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"loop-lsp/internal/message"
)

func inLocale(t *testing.T, language message.Language) {
	usual := systemLanguage
	systemLanguage = func() message.Language { return language }
	t.Cleanup(func() { systemLanguage = usual })
}

func TestTheLanguageOfEachCommand(t *testing.T) {
	inFolder(t, "race.js", "setTimeout(() => console.log(1)); setImmediate(() => console.log(2));\n\n// Output: 1, 2")
	inLocale(t, message.Chinese)
	for commandLine, want := range map[string]string{
		"run race.js": "也可能输出", "run race.js --lang en": "can also print",
		"run --json race.js": "not yet due", "run --json --lang=zh race.js": "还没到期",
		"check race.js": "竞态", "check --json race.js": "one side of a race", "check --format sarif --lang zh race.js": "竞态",
		"lint race.js": "竞态", "lint --format sarif race.js": "Race in Node", "lint --json --lang zh race.js": "竞态",
		"timeline -o - race.js": "下一步", "timeline -o - --lang en race.js": "Step back",
		"--help": "用法：", "run --help": "--lang LANG", "run --help --lang en": "Usage:",
		"run missing.js": "missing.js：没有这个文件", "run -- --lang=en": "没有这个文件",
		"run --lang fr race.js": `--lang 的值 "fr" 无效：语言只能是 en 或 zh`,
		"run --no-such race.js": `未知选项 "--no-such"`, "run --json ---x": `未知选项 "---x"`, "run race.js --call": "--call 需要一个值",
	} {
		if _, stdout, stderr := invoke("", commandLine); !strings.Contains(stdout+stderr, want) {
			t.Errorf("%s lacks %q:\n%.2000s", commandLine, want, stdout+stderr)
		}
	}
}

func TestColumnsAlignWithWideCharacters(t *testing.T) {
	const program = "setTimeout(() => console.log('宏任务 one'), 1); setTimeout(() => console.log('zero')); console.log('开始');"
	_, table, _ := invoke(program, "run --lang zh --model browser,node -")
	lines := strings.Split(table, "\n")
	for index, second := range []string{"node", "开始", "宏任务 one", "zero"} {
		before, heading := lines[index][:max(0, strings.LastIndex(lines[index], second))], strings.TrimSuffix(lines[0], "node")
		if uniseg.StringWidth(before) != uniseg.StringWidth(heading) {
			t.Fatalf("row %d does not line up:\n%s", index, table)
		}
	}
}
