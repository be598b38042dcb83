package browser_test

import (
	"testing"

	"loop-lsp/internal/analysis"
	"loop-lsp/internal/model"
	"loop-lsp/internal/project"
	"loop-lsp/internal/sim"
	"loop-lsp/internal/testkit/simtest"
)

func BenchmarkRun(b *testing.B) {
	for name, source := range map[string]string{
		"timers": `console.log(1); setTimeout(() => console.log(2)); setTimeout(() => console.log(3), 100); Promise.resolve().then(() => console.log(4))`,
		"window": `onmessage = () => console.log(1); postMessage(0)`,
		"dom":    `const button = document.querySelector('button'); button.onclick = () => console.log(1); button.click()`,
	} {
		b.Run(name, func(b *testing.B) {
			request, err := simtest.Request(simtest.Write(b, "main.js", source), model.Browser)
			if err != nil {
				b.Fatal(err)
			}
			loader := analysis.NewCache().Loader(project.FindRoot(request.Path, ""))
			sim.Simulate(request, loader, nil)
			for b.Loop() {
				sim.Simulate(request, loader, nil)
			}
		})
	}
}
