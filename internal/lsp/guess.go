package lsp

import (
	"errors"
	"strings"

	"loop-lsp/internal/explain"
	"loop-lsp/internal/message"
	"loop-lsp/internal/render"
	"loop-lsp/internal/trace"
)

type guessParams struct {
	programParams
	// Guess holds the texts of the logs in the guessed order. Without it, only the question is asked for.
	Guess []string `json:"guess"`
}

type quiz struct {
	Question string    `json:"question"`
	Logs     []quizLog `json:"logs"`
	Verdict  *verdict  `json:"verdict,omitempty"`
}

type quizLog struct {
	Text string `json:"text"`
	// Line counts from 1, and is 0 for a log that is not written in the document.
	Line int `json:"line"`
}

type verdict struct {
	Answer []quizLog `json:"answer"`
	Right  int       `json:"right"`
	Unsure bool      `json:"unsure"`
	// Explanation is Markdown.
	Explanation string `json:"explanation"`
}

// guess answers loopLsp/guess: it lists a program's logs without their order, and judges a guess at that.
func (call *call) guess(params *guessParams) (any, error) {
	program, err := call.awaitProgram(&params.programParams)
	if err != nil {
		return nil, err
	}
	if program == nil {
		return nil, message.Error(trace.Because("server.no-program", nil))
	}
	comparison, err := program.Compare(call.ctx)
	if err != nil {
		return nil, err
	}
	printer := render.Printer(comparison.Program, call.printer.Language)
	asked, whyNot := explain.NewQuiz(comparison)
	if asked == nil {
		return nil, errors.New(printer.Say(whyNot))
	}
	list := func(logs []trace.Log) []quizLog {
		listed := make([]quizLog, len(logs))
		for index, log := range logs {
			if listed[index].Text = log.Text; comparison.IsInEntry(log.Span) {
				listed[index].Line = program.ToDocument(log.Span.Start).Line
			}
		}
		return listed
	}
	answer := quiz{Question: printer.Say(asked.Question()), Logs: list(asked.Logs())}
	if params.Guess == nil {
		return answer, nil
	}
	judged, fits := asked.Judge(params.Guess, program.ReplayOrders(call.ctx))
	if !fits {
		return nil, message.Error(trace.Because("guess.other-logs", nil))
	}
	printer.Markdown = true
	paragraphs := make([]string, len(judged.Paragraphs))
	for index, paragraph := range judged.Paragraphs {
		paragraphs[index] = printer.Sentence(paragraph)
	}
	answer.Verdict = &verdict{Answer: list(judged.Answer), Right: judged.Right, Unsure: judged.IsUnsure, Explanation: strings.Join(paragraphs, "\n\n")}
	return answer, nil
}
