package message

import (
	"slices"
	"strconv"

	"loop-lsp/internal/trace"
)

// At is " (line 4)", or nothing for a span that points nowhere. It keeps no more of the span than
// it says, so that reasons which read the same are equal.
func At(span trace.Span) trace.Reason {
	if span.IsZero() {
		return trace.Reason{}
	}
	return trace.Because("general.at", trace.With{"place": trace.Span{File: span.File, Start: trace.Position{Line: span.Start.Line}}})
}

// Time rounds a virtual time as it is written, for the same purpose.
func Time(time float64) trace.Milliseconds {
	rounded, _ := strconv.ParseFloat(digitsOfTime(time), 64)
	return trace.Milliseconds(rounded)
}

// Quote cuts a log as it is written, for the same purpose.
func Quote(text string) trace.Output { return trace.Output(Shorten(text, QuotedWidth)) }

// Delay is a timer's delay with all its digits, since a program chose them.
func Delay(delay float64) trace.Argument {
	return milliseconds(strconv.FormatFloat(delay, 'f', -1, 64))
}

func milliseconds(digits string) trace.Reason {
	return trace.Because("general.milliseconds", trace.With{"digits": Written(digits)})
}

// written is an argument that the printer passes on as it is.
type written struct{ trace.Text }

// Written makes an argument of a notation of our own, such as the positions of a label. It must
// hold nothing that a program chose, unless that is escaped and the printer writes plain text.
func Written(notation string) trace.Argument { return written{trace.Text(notation)} }

// Join folds the reasons that are not zero into one, from the left.
func Join(parts []trace.Reason, join func(most, last trace.Reason) trace.Reason) trace.Reason {
	var whole trace.Reason
	for _, part := range parts {
		switch {
		case whole.IsZero():
			whole = part
		case !part.IsZero():
			whole = join(whole, part)
		}
	}
	return whole
}

// Sentences puts whole sentences one after another.
func Sentences(sentences ...trace.Reason) trace.Reason {
	return Join(sentences, func(most, last trace.Reason) trace.Reason {
		return trace.Because("general.sentences", trace.With{"most": most, "last": last})
	})
}

// Series lists things with commas alone.
func Series(items ...trace.Reason) trace.Reason {
	return Join(items, func(most, last trace.Reason) trace.Reason {
		return trace.Because("general.series", trace.With{"most": most, "last": last})
	})
}

// Ellipsis stands in a list for what is left out.
func Ellipsis() trace.Reason { return trace.Because("general.ellipsis", nil) }

// AppendNew adds a reason to a list, unless it is zero or the list has it.
func AppendNew(reasons []trace.Reason, reason trace.Reason) []trace.Reason {
	if reason.IsZero() || slices.ContainsFunc(reasons, reason.Equal) {
		return reasons
	}
	return append(reasons, reason)
}
