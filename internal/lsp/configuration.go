package lsp

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"loop-lsp/internal/message"
	"loop-lsp/internal/settings"
	"loop-lsp/internal/trace"
)

// configurationWithin bounds how long requests wait for a client that was asked for its settings.
const configurationWithin = time.Second

// configuration is what the client has said about settings since `initialize`. Editors differ: some
// send the values with each change, and some only announce a change and wait to be asked.
type configuration struct {
	sent, asked json.RawMessage
	// settled is closed when the last question has been answered. It is nil if there was none.
	settled chan struct{}
	// problems holds those last shown, so that a mistake is not reported at every change.
	problems []trace.Reason
}

func (call *call) didChangeConfiguration(_ *glsp.Context, params *protocol.DidChangeConfigurationParams) error {
	sent, err := json.Marshal(params.Settings)
	if err != nil {
		return err
	}
	call.configure(sent)
	return nil
}

// configure applies what the client sent, and asks for the settings unless they were in it.
func (server *server) configure(sent json.RawMessage) {
	var sections map[string]json.RawMessage
	_ = json.Unmarshal(sent, &sections) // Anything but an object has no sections.
	if sections[settings.Section] != nil || !server.client.Capabilities.Workspace.Configuration {
		server.changeConfiguration(func(current *configuration) { current.sent, current.asked, current.settled = sent, nil, nil })
		return
	}

	settled := make(chan struct{})
	server.mutex.Lock()
	server.configuration.settled = settled
	server.mutex.Unlock()
	go func() {
		impatience := time.AfterFunc(configurationWithin, func() { close(settled) })
		section := settings.Section
		answers := make([]json.RawMessage, 1)
		question := protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: &section}}}
		if err := server.ask(protocol.ServerWorkspaceConfiguration, question, &answers); err != nil || len(answers) == 0 {
			answers = []json.RawMessage{nil}
		}
		server.changeConfiguration(func(current *configuration) {
			if current.settled == settled {
				current.sent, current.asked = sent, answers[0]
			}
		})
		if impatience.Stop() {
			close(settled)
		}
	}()
}

func (server *server) changeConfiguration(change func(*configuration)) {
	server.mutex.Lock()
	change(&server.configuration)
	next, problems := server.configuredSettings()
	if !reflect.DeepEqual(next, server.settings) {
		server.useSettings(next)
		for _, snapshot := range server.snapshots {
			server.analyseAgain(snapshot)
		}
	}
	areKnown := slices.EqualFunc(problems, server.configuration.problems, trace.Reason.Equal)
	server.configuration.problems = problems
	server.mutex.Unlock()

	if len(problems) > 0 && !areKnown {
		lines := make([]string, len(problems))
		for index, problem := range problems {
			lines[index] = server.say(problem)
		}
		server.showWarning(strings.Join(lines, "\n"))
	}
}

func (server *server) useSettings(next settings.Settings) {
	server.settings = next
	server.language.Store(next.LanguageOr(server.ambient))
}

// configuredSettings lays the sources over the defaults, so a setting that is removed reverts.
func (server *server) configuredSettings() (result settings.Settings, problems []trace.Reason) {
	result = settings.Default()
	for _, source := range []json.RawMessage{server.client.InitializationOptions, server.configuration.sent, server.configuration.asked} {
		var found []trace.Reason
		result, found = result.With(source)
		for _, problem := range found {
			problems = message.AppendNew(problems, problem)
		}
	}
	return result, problems
}
