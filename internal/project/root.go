package project

import "loop-lsp/internal/document"

// Root is the folder that a program may read.
type Root = document.Root

// FindRoot returns the root of a file.
func FindRoot(filePath string, workspaceFolders ...string) Root {
	return document.FindRoot(filePath, workspaceFolders...)
}
