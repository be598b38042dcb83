package explain

import (
	"cmp"
	"slices"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// mostQuizLogs is as many logs as a person will put in order.
const mostQuizLogs = 24

// Quiz asks for the order of a program's logs under the first model that can run it.
type Quiz struct {
	comparison *compare.Comparison
	view       *compare.View
}

// NewQuiz returns the quiz of a program, or else why it has none.
func NewQuiz(comparison *compare.Comparison) (*Quiz, trace.Reason) {
	if problem := comparison.SyntaxError(); problem != nil {
		return nil, trace.Because("guess.does-not-parse", trace.With{"cause": Cause(problem.Reason, problem.Span)})
	}
	if len(comparison.Main()) == 0 {
		return nil, message.Sentences(slices.Concat([]trace.Reason{trace.Because("guess.no-order", nil)}, Outcomes(comparison.Views))...)
	}
	view := comparison.Main()[0]
	switch usual := view.Usual(); {
	case compare.IsCut(usual) && usual.Cause != trace.WaitsForPeople:
		return nil, message.Sentences(slices.Concat([]trace.Reason{trace.Because("guess.no-order", nil)}, Outcomes([]*compare.View{view}))...)
	case len(usual.Logs) < 2 || len(usual.Logs) > mostQuizLogs:
		return nil, trace.Because("guess.unfit", trace.With{"logs": trace.Count(len(usual.Logs)), "most": trace.Number(mostQuizLogs)})
	}
	return &Quiz{comparison, view}, trace.Reason{}
}

// Question asks for the order.
func (quiz *Quiz) Question() trace.Reason {
	return trace.Because("guess.question", trace.With{"model": message.Model(quiz.view.Model)})
}

// Logs returns the logs to be put in order, sorted by their place and text, which gives nothing away.
func (quiz *Quiz) Logs() []trace.Log {
	return slices.SortedFunc(slices.Values(quiz.view.Usual().Logs), func(a, b trace.Log) int {
		return cmp.Or(
			cmp.Compare(a.Span.File, b.Span.File), cmp.Compare(a.Span.Start.Line, b.Span.Start.Line),
			cmp.Compare(a.Span.Start.Column, b.Span.Start.Column), cmp.Compare(a.Text, b.Text),
		)
	})
}

// Verdict is what a quiz makes of a guess.
type Verdict struct {
	// Answer is the possible order that agrees longest with the guess, and Right the number of logs for
	// which it does.
	Answer []trace.Log
	Right  int
	// IsUnsure is set when the guess departs from the answer where an order that was not tried might too.
	IsUnsure   bool
	Paragraphs []trace.Reason
}

// Judge holds the texts of all the logs, in a guessed order, against every order that can happen. It
// reports false if they are not the texts of Logs.
func (quiz *Quiz) Judge(guess []string, replay compare.Replay) (Verdict, bool) {
	view := quiz.view
	if !slices.Equal(slices.Sorted(slices.Values(guess)), slices.Sorted(slices.Values(textsOf(view.Usual())))) {
		return Verdict{}, false
	}
	index, right := closestOrder(view, guess)
	order, when := &view.Orders[index], DecidingRaces(view, replay)
	verdict := Verdict{Answer: order.Logs, Right: right}
	add := func(paragraph trace.Reason) { verdict.Paragraphs = message.AppendNew(verdict.Paragraphs, paragraph) }
	switch {
	case right < len(guess):
		verdict.IsUnsure = !view.Exhaustive && right >= view.CertainLogs
		add(quiz.mistake(index, guess, right, replay))
		if index > 0 {
			add(trace.Because("guess.right-so-far", trace.With{"when": when(order)}))
		}
		if verdict.IsUnsure {
			add(trace.Because("guess.unsure", nil))
		}
		add(quiz.rightElsewhere(guess))
	case index > 0:
		add(trace.Because("guess.possible", trace.With{"rare": trace.Flag(order.Rare), "when": when(order)}))
	default:
		if other := slices.IndexFunc(view.Orders[1:], func(other trace.Order) bool { return !other.Rare && !slices.Equal(textsOf(&other), guess) }); other >= 0 {
			race := &view.Orders[other+1]
			add(trace.Because("guess.usual", trace.With{"logs": Departure(order, race), "when": when(race)}))
		}
	}
	for _, assumed := range Assumed(order) {
		add(assumed)
	}
	return verdict, true
}

// mistake says which log comes in place of the first wrong one, and by what rule.
func (quiz *Quiz) mistake(orderIndex int, guess []string, position int, replay compare.Replay) trace.Reason {
	chosen := *quiz.view
	chosen.Orders = chosen.Orders[orderIndex:]
	story := tell(&chosen, replay, trace.Causes)
	expected, guessed, rule := story.Logs[position], trace.Log{Text: guess[position]}, trace.Reason{}
	if later := slices.Index(textsOf(story.Order)[position:], guess[position]); later >= 0 {
		guessed, rule = story.Logs[position+later], story.why(position, position+later, trace.Span{Start: trace.Position{Line: -1}})
	}
	return message.Sentences(trace.Because("guess.mistake", trace.With{"expected": Log(expected), "guessed": Log(guessed)}), rule)
}

// rightElsewhere names the other models in which a wrong guess would be right.
func (quiz *Quiz) rightElsewhere(guess []string) trace.Reason {
	agreeing := slices.DeleteFunc(slices.Clone(quiz.comparison.Shown), func(view *compare.View) bool {
		return compare.IsCut(view.Usual()) || !slices.Equal(textsOf(view.Usual()), guess)
	})
	if len(agreeing) == 0 {
		return trace.Reason{}
	}
	return trace.Because("guess.right-elsewhere", trace.With{"models": message.Models(compare.Models(agreeing))})
}

// closestOrder returns the first of the orders that agree longest with a guess, and for how many logs.
func closestOrder(view *compare.View, guess []string) (closest, right int) {
	for index, order := range view.Orders {
		agreed := 0
		for len(order.Logs) == len(guess) && agreed < len(guess) && order.Logs[agreed].Text == guess[agreed] {
			agreed++
		}
		if agreed > right {
			closest, right = index, agreed
		}
	}
	return closest, right
}

func textsOf(order *trace.Order) []string {
	texts := make([]string, len(order.Logs))
	for index, log := range order.Logs {
		texts[index] = log.Text
	}
	return texts
}
