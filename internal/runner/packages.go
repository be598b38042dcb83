package runner

import (
	"time"

	"loop-lsp/internal/project"
)

// Compiling a large package takes far longer than running it, and is done once for each worker. So
// that time is not the program's, and a worker that has spent it is worth keeping.
const (
	timePerPackageByte = 2 * time.Microsecond * slowdown
	// mostPackageTime stays well below wedgedAfter.
	mostPackageTime = 5 * timeBudget
	// bytesPerFile is what a file costs beside its text, as so many bytes more.
	bytesPerFile = 8 << 10
	// preciousAbove is the amount of packages that takes longer to compile than a worker to start many times.
	preciousAbove = 128 << 10
)

// packageBytes weighs an answer that holds a file of an installed package.
func (question fileQuestion) packageBytes(answer *fileAnswer) int64 {
	if question.Operation != readFile || !project.IsInstalled(question.Path) {
		return 0
	}
	return bytesPerFile + int64(len(answer.Content))
}

func (worker *process) isPrecious() bool { return worker.packageBytes.Load() > preciousAbove }
