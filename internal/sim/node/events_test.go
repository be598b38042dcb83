package node_test

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"loop-lsp/internal/message"
	"loop-lsp/internal/model"
	"loop-lsp/internal/testkit/realtest"
	"loop-lsp/internal/testkit/simtest"
	"loop-lsp/internal/trace"
)

// realEvents lists every event of the emitters that have a model, under the modules of Node's own
// source that emit them. A listener that is accepted and never called is a wrong answer, so each event
// is fired by a program of testdata/events.txtar, or is in one of the two tables below.
var realEvents = map[string]map[string]string{
	"events": {"EventEmitter": "error newListener removeListener"},
	"internal/process/execution internal/process/per_thread internal/process/promises internal/process/warning": {
		"process": "beforeExit exit uncaughtException uncaughtExceptionMonitor unhandledRejection rejectionHandled multipleResolves warning " +
			"SIGHUP message disconnect",
		"Readable": "error",
	},
	"internal/streams/readable internal/streams/writable internal/streams/destroy internal/streams/legacy": {
		"Readable": "close data end error pause readable resume",
		"Writable": "close drain error finish pipe prefinish unpipe",
	},
	"internal/worker":      {"Worker": "error exit message online", "process": "worker workerMessage"},
	"tty":                  {"process.stdout": "resize", "Writable": "error"},
	"internal/fs/streams":  {"fs.ReadStream": "open ready", "fs.WriteStream": "open ready"},
	"internal/fs/promises": {"FileHandle": "close"},
	"zlib":                 {},
	"internal/readline/interface": {
		"readline.Interface": "close error history line pause resume SIGCONT SIGINT SIGTSTP",
	},
	"net _http_agent _http_client _http_incoming _http_outgoing _http_server": {
		"net.Socket":           "agentRemove close connect connectionAttempt connectionAttemptFailed connectionAttemptTimeout error lookup ready timeout",
		"net.Server":           "close connection drop error listening",
		"http.Agent":           "free keylog",
		"http.Server":          "checkContinue checkExpectation clientError connect dropRequest request timeout upgrade",
		"http.ClientRequest":   "abort close connect continue drain error finish information prefinish response socket timeout upgrade",
		"http.ServerResponse":  "close drain error finish prefinish socket timeout",
		"http.IncomingMessage": "aborted timeout",
	},
}

const onTerminal = "require('readline').createInterface({ input: process.stdin, terminal: true })"

// refusedEvents gives a program that does what would fire each, and the name under which it is stopped.
var refusedEvents = map[string][2]string{
	"process.multipleResolves":            {"process.on('multipleResolves', () => {})", "multipleResolves"},
	"process.workerMessage":               {"require('worker_threads').postMessageToThread(1, 'a')", "postMessageToThread"},
	"readline.Interface.history":          {onTerminal, "terminal"},
	"readline.Interface.SIGCONT":          {onTerminal, "terminal"},
	"readline.Interface.SIGINT":           {onTerminal, "terminal"},
	"readline.Interface.SIGTSTP":          {onTerminal, "terminal"},
	"net.Socket.connectionAttemptTimeout": {"require('net').connect(80, 'example.test')", "example.test"},
	"http.Agent.keylog":                   {"require('https').get('https://localhost/')", "https.get"},
}

// outsideEvents need a parent process or a terminal, and the simulated Node has neither.
var outsideEvents = []string{"process.message", "process.disconnect", "process.stdout.resize"}

func TestEveryEventIsFiredOrRefused(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/events.txtar")
	if err != nil {
		t.Fatal(err)
	}
	accounted := slices.Clone(outsideEvents)
	for _, program := range archive.Files {
		file := simtest.Write(t, "main.js", string(archive.Comment)+string(program.Data), "a.txt", "alpha")
		accounted = append(accounted, simtest.Printed(simtest.File(t, model.Node, file).Orders[0])...)
	}
	for event, refusal := range refusedEvents {
		order := simtest.Source(t, model.Node, refusal[0]).Orders[0]
		if reason := message.Plain(order.Reason); order.End != trace.Unmodelled || !strings.Contains(reason, refusal[1]) {
			t.Errorf("%s is not refused by name: %s", event, reason)
		}
		accounted = append(accounted, event)
	}
	for _, emitters := range realEvents {
		for emitter, events := range emitters {
			for event := range strings.FieldsSeq(events) {
				if !slices.Contains(accounted, emitter+"."+event) {
					t.Errorf("nothing fires %s.%s", emitter, event)
				}
			}
		}
	}
}

func TestListHasTheEventsThatNodeEmits(t *testing.T) {
	const separator = "\x00"
	var groups []string
	for modules := range realEvents {
		groups = append(groups, modules)
	}
	const printSources = `const sources = process.binding('natives');
		console.log(process.argv.slice(1).map((group) => group.split(' ').map((name) => sources[name].toString()).join('\n')).join('\0'))`
	printed, err := exec.CommandContext(t.Context(), realtest.Node24.Path(t), append([]string{"--eval", printSources}, groups...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	// A line that holds a comment before the call is an example.
	emission := regexp.MustCompile(`(?m)^[^/*\n]*\.emit\(\s*'(\w+)'`)
	for index, source := range strings.Split(string(printed), separator) {
		var listed []string
		for _, events := range realEvents[groups[index]] {
			listed = append(listed, strings.Fields(events)...)
		}
		for _, found := range emission.FindAllStringSubmatch(source, -1) {
			if !slices.Contains(listed, found[1]) {
				t.Errorf("%s emits %s, which is not listed", groups[index], found[1])
			}
		}
	}
}
