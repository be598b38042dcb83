package render

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"loop-lsp/internal/compare"
	"loop-lsp/internal/document"
	"loop-lsp/internal/message"
	"loop-lsp/internal/trace"
)

// Mark is what one call of a function says about a site. It holds no line number but in its spans,
// so it can move with an edit.
//
//	console.log('saved')        save() #2
//	console.log('user')         load() #2 or #3 race
//	db.put(key, (error) => {    after return
//	users.get().then(show)      races line 9
type Mark struct {
	Site trace.Site
	// Label is a log's position or another site's step, unless the site is a departure.
	Label string
	// Bare is a log's position without the function's name.
	Bare      string
	Departure compare.DepartureKind
	Other     trace.Span
}

// Marks returns those of a function's own text: its logs, its departures and, if asked, every other site.
func Marks(function *compare.Function, printer message.Printer, options HintOptions) []Mark {
	var marks []Mark
	notation, departures := newNotation(printer), function.Departures()
	for _, site := range function.Sites() {
		departure := slices.IndexFunc(departures, func(departure compare.SiteDeparture) bool { return departure.Site == site })
		path, isPassed := function.PathTo(site)
		switch {
		case !isPassed:
		case site.Kind == trace.LogSite:
			rest := positionsInCall(notation, path, site, options)
			name := shortName(function.Name, MaxLineLength-utf8.RuneCountInString(rest)-len("() "))
			marks = append(marks, Mark{Site: site, Label: name + "() " + rest, Bare: rest})
		case departure >= 0:
			marks = append(marks, Mark{Site: site, Departure: departures[departure].Kind, Other: departures[departure].Other.Span})
		case options.EverySite:
			// Only logs are numbered with a sign.
			steps := message.Written(strings.ReplaceAll(positionsInCall(notation, path, site, options), "#", ""))
			marks = append(marks, Mark{Site: site, Label: printer.Say(trace.Because("function.label-step", trace.With{"steps": steps}))})
		}
	}
	return marks
}

// positionsInCall writes where a site lands on a path, and names the models only where they differ.
func positionsInCall(notation notation, path compare.Path, site trace.Site, options HintOptions) string {
	const room = MaxLineLength - len("a…() ") - 2
	labeller := labeller{notation: notation, HintOptions: options, shown: path.Main(), peers: len(path.Main())}
	parts, _ := labeller.parts(site)
	isEverywhere := len(parts) == 1 && !options.AlwaysNameRuntimes
	parts = slices.DeleteFunc(parts, func(part part) bool { return !part.IsReached() })
	if site.Kind == trace.LogSite && printsOnce(path) {
		for index := range parts {
			parts[index].Unsure = false
		}
	}
	race := ""
	if slices.ContainsFunc(parts, func(part part) bool { return part.IsRace() }) {
		race = " " + notation.race()
	}
	for _, brevity := range []brevity{inFull, asRanges, withoutCount} {
		texts, isWhole := make([]string, len(parts)), true
		for index := range parts {
			texts[index] = notation.positions(&parts[index].Placement, brevity)
			if isWhole = isWhole && texts[index] != ""; !isEverywhere {
				texts[index] = parts[index].name + " " + texts[index]
			}
		}
		if text := strings.Join(texts, " · ") + race; isWhole && utf8.RuneCountInString(text) <= room {
			return text
		}
	}
	return notation.term(trace.Because("hint.order-differs", nil))
}

// printsOnce reports whether every order of a path has one log, which nothing can then move.
func printsOnce(path compare.Path) bool {
	return !slices.ContainsFunc(path.Main(), func(view *compare.View) bool {
		return slices.ContainsFunc(view.Orders, func(order trace.Order) bool { return len(order.Logs) != 1 })
	})
}

// shortName leaves out the owner of a method that is too long, and then the end of its name.
func shortName(name string, room int) string {
	const longest = 20
	if room = min(room, longest); utf8.RuneCountInString(name) > room {
		name = name[strings.LastIndex(name, ".")+1:]
	}
	return message.Shorten(message.Escape(name), room)
}

// Place returns what a mark is shown on. That is only the first line of a callback or an await
// that has several, where a reader meets it.
func (mark Mark) Place(text *document.Text) trace.Span {
	span := mark.Site.Span
	if span.Start.Line != span.End.Line && mark.Site.Kind != trace.LogSite {
		start := text.Offset(trace.Position{Line: span.Start.Line, Column: 1})
		span.End = text.Position(start + len(strings.TrimRight(text.Line(span.Start.Line), " \t\r\n")))
	}
	return span
}

func (mark Mark) label(printer message.Printer) string {
	switch line := trace.Number(mark.Other.Start.Line + printer.LineOffset); mark.Departure {
	case compare.Races:
		return printer.Say(trace.Because("function.label-races", trace.With{"line": line}))
	case compare.AfterReturn:
		return printer.Say(trace.Because("function.label-after-return", nil))
	case compare.AfterLine:
		return printer.Say(trace.Because("function.label-after-line", trace.With{"line": line}))
	}
	return mark.Label
}

// WithMarks returns the hints of a program's own run together with the marks of its functions, sorted
// by where they go. Marks that end in one place share a label.
func WithMarks(hints []Hint, marks []Mark, program document.Program, printer message.Printer) []Hint {
	if len(marks) == 0 {
		return hints
	}
	printer = within(program, printer).Remembering()
	text, own := document.NewText(program.Text), []Hint{}
	for _, mark := range marks {
		// A callback that is one console call has its position, which says more.
		isNumbered := func(log Mark) bool {
			return log.Site.Kind == trace.LogSite && log.Site.Span.End == mark.Place(text).End
		}
		if mark.Departure == 0 || !slices.ContainsFunc(marks, isNumbered) {
			hint := Hint{Span: mark.Place(text), Label: mark.label(printer), Bare: mark.Bare}
			if mark.Bare != "" {
				hint.Brief = "…() " + mark.Bare
			}
			own = append(own, hint)
		}
	}
	hints = slices.Concat(hints, own)
	slices.SortStableFunc(hints, func(a, b Hint) int { return cmp.Or(a.Span.End.Compare(b.Span.End), b.Span.Start.Compare(a.Span.Start)) })
	merged := hints[:1]
	for _, hint := range hints[1:] {
		last := &merged[len(merged)-1]
		switch shared := last.Label + " · " + hint.Label; {
		case last.Span.End != hint.Span.End:
			merged = append(merged, hint)
		case utf8.RuneCountInString(shared) <= MaxLineLength:
			last.Label = shared
		}
	}
	return merged
}
