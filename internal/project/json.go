package project

import (
	"iter"

	"github.com/tailscale/hujson"
)

// value is a piece of JSON. It keeps the order of members, on which the conditions of a package
// depend. Asking one for what it is not gives nothing.
type value struct{ parsed hujson.ValueTrimmed }

func (json value) is(kind hujson.Kind) bool { return json.parsed != nil && json.parsed.Kind() == kind }

// isSet is false for null too, with which a setting takes back an inherited one.
func (json value) isSet() bool { return json.parsed != nil && !json.is('n') }

func (json value) isTrue() bool { return json.is('t') }

func (json value) text() string {
	if !json.is('"') {
		return ""
	}
	return json.parsed.(hujson.Literal).String()
}

func (json value) members() iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		if object, ok := json.parsed.(*hujson.Object); ok {
			for _, member := range object.Members {
				if !yield(value{member.Name.Value}.text(), value{member.Value.Value}) {
					return
				}
			}
		}
	}
}

func (json value) get(name string) (found value) {
	for key, member := range json.members() {
		if key == name {
			found = member
		}
	}
	return found
}

// list takes a lone value for a list of one.
func (json value) list() (elements []value) {
	array, ok := json.parsed.(*hujson.Array)
	if !ok && json.isSet() {
		return []value{json}
	} else if !ok {
		return nil
	}
	for _, element := range array.Elements {
		elements = append(elements, value{element.Value})
	}
	return elements
}
