// Package recorder runs programs on the real runtimes and collects what they print.
package recorder

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/trace"
)

// Suffix turns the name of a case into that of its record.
const Suffix = ".orders.json"

// Outcome is what one run printed, and whether it threw: an uncaught error in the browser, a
// non-zero exit code in Node.
type Outcome struct {
	Lines []string `json:"lines"`
	Threw bool     `json:"threw"`
}

// Order is an outcome and the number of runs that had it.
type Order struct {
	Count int `json:"count"`
	Outcome
}

// Record is what one runtime did with a case, the commonest order first.
type Record struct {
	Model   trace.Model `json:"-"`
	Runtime string      `json:"runtime"`
	Race    bool        `json:"race"`
	Orders  []Order     `json:"orders"`
}

const (
	steadyRuns = 8
	racyRuns   = 40
	// A page counts as quiet once it has printed nothing for this long.
	quietPeriod = 350 * time.Millisecond
	nodeTimeout = 30 * time.Second
)

var nodes = map[trace.Model]realtest.Program{model.Node: realtest.Node24, model.Node10: realtest.Node10}

// Case runs a case on each runtime that its "models:" line names. With runs at zero it runs a
// steady case a few times, and one with a "races:" line more often.
func Case(file string, runs int) ([]Record, error) {
	source, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	models := header(source, "models")
	if len(models) == 0 {
		return nil, errors.New(`it needs a line such as "// models: browser node node10"`)
	}
	var records []Record
	for _, name := range models {
		runtime, _ := model.Named(name)
		record := Record{Model: runtime, Race: slices.Contains(header(source, "races"), name)}
		count := runs
		if count == 0 {
			if count = steadyRuns; record.Race {
				count = racyRuns
			}
		}
		var outcomes []Outcome
		if node, isNode := nodes[record.Model]; isNode {
			record.Runtime, outcomes, err = inNode(node, file, count)
		} else if record.Model == model.Browser {
			record.Runtime, outcomes, err = InChromium(slices.Repeat([]string{file}, count), quietPeriod)
		} else {
			err = fmt.Errorf("there is no model named %q", name)
		}
		if err != nil {
			return nil, err
		}
		record.Orders = tally(outcomes)
		records = append(records, record)
	}
	return records, nil
}

func header(source []byte, key string) []string {
	if found := regexp.MustCompile(`(?://|<!--) ` + key + `:([a-z0-9 ]*)`).FindSubmatch(source); found != nil {
		return strings.Fields(string(found[1]))
	}
	return nil
}

func tally(outcomes []Outcome) (orders []Order) {
	for _, outcome := range outcomes {
		index := slices.IndexFunc(orders, func(order Order) bool {
			return order.Threw == outcome.Threw && slices.Equal(order.Lines, outcome.Lines)
		})
		if index < 0 {
			index, orders = len(orders), append(orders, Order{Outcome: outcome})
		}
		orders[index].Count++
	}
	slices.SortStableFunc(orders, func(left, right Order) int { return right.Count - left.Count })
	return orders
}

func inNode(program realtest.Program, file string, runs int) (runtime string, outcomes []Outcome, err error) {
	node, err := program.Find()
	if err != nil {
		return "", nil, err
	}
	version, err := exec.Command(node, "--version").Output()
	if err != nil {
		return "", nil, err
	}
	for range runs {
		outcome, err := runNode(node, file)
		if err != nil {
			return "", nil, err
		}
		outcomes = append(outcomes, outcome)
	}
	return "node " + strings.TrimSpace(string(version)), outcomes, nil
}

func runNode(node, file string) (Outcome, error) {
	deadline, cancel := context.WithTimeout(context.Background(), nodeTimeout)
	defer cancel()
	command := exec.CommandContext(deadline, node, "--no-warnings", "./"+filepath.Base(file))
	// The simulator's environment is empty, and its locale is fixed.
	command.Dir, command.Env = filepath.Dir(file), []string{"TZ=UTC", "LANG=en_US.UTF-8"}
	output, err := command.Output()
	if deadline.Err() != nil {
		return Outcome{}, fmt.Errorf("it did not end within %s", nodeTimeout)
	}
	_, hasFailed := errors.AsType[*exec.ExitError](err)
	if err != nil && !hasFailed {
		return Outcome{}, err
	}
	outcome := Outcome{Lines: []string{}, Threw: hasFailed}
	for line := range strings.Lines(string(output)) {
		outcome.Lines = append(outcome.Lines, strings.TrimSuffix(line, "\n"))
	}
	return outcome, nil
}

// Encode gives the content of a record file, which has a line for each runtime.
func Encode(records []Record) ([]byte, error) {
	var lines []string
	for _, record := range records {
		var line bytes.Buffer
		encoder := json.NewEncoder(&line)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(record); err != nil {
			return nil, err
		}
		lines = append(lines, fmt.Sprintf(" %q: %s", record.Model, bytes.TrimSpace(line.Bytes())))
	}
	return []byte("{\n" + strings.Join(lines, ",\n") + "\n}\n"), nil
}
