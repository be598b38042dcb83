// Package pages builds the pages of this folder into the program, so that a finding can link to its own
// with no network.
package pages

import "embed"

//go:embed *.md
var files embed.FS

// Of returns the Markdown that gives the cause and the cure for a code, or nothing for an unknown one.
func Of(code string) string {
	page, _ := files.ReadFile(code + ".md")
	return string(page)
}
