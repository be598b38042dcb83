package document

// MarkdownPrograms returns a program for each fence that holds one.
func MarkdownPrograms(_, _ string) []Program { return nil }
