package project

import (
	"cmp"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"

	"loop-lsp/internal/document"
)

// FindRoot returns the root of a file: the outermost of the workspace's folders that holds it, else
// the folder of its project, else its own. Within a repository it is that repository's folder, where
// a monorepo keeps its other packages and what is installed.
func FindRoot(filePath string, workspaceFolders ...string) Root {
	var found string
	for _, folder := range workspaceFolders {
		if _, inside := relativePath(folder, filePath); inside && (found == "" || len(folder) < len(found)) {
			found = folder
		}
	}
	if found == "" {
		own := path.Dir(filePath)
		found = cmp.Or(nearestWith(own, ".git", "package.json"), nearestWith(own, "tsconfig.json", "jsconfig.json"), own)
		found = cmp.Or(nearestFolder(found, holdsWorkspaces), found)
	}
	return Root{Path: cmp.Or(nearestWith(found, ".git"), found)}
}

// nearestFolder searches a folder and those above it. It stops short of the home folder, which is
// no project even when its settings are kept in a repository.
func nearestFolder(start string, isWanted func(systemFolder string) bool) string {
	home, _ := os.UserHomeDir()
	for folder := document.SystemPath(start); folder != filepath.Dir(folder) && folder != home; folder = filepath.Dir(folder) {
		if isWanted(folder) {
			found, _ := document.AbsolutePath(folder)
			return found
		}
	}
	return ""
}

func nearestWith(start string, names ...string) string {
	return nearestFolder(start, func(folder string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return exists(filepath.Join(folder, name)) })
	})
}

// holdsWorkspaces recognises the top of a monorepo, also in a copy that has no .git.
func holdsWorkspaces(folder string) bool {
	var manifest struct{ Workspaces json.RawMessage }
	text, _ := document.ReadFile(filepath.Join(folder, "package.json"))
	return json.Unmarshal([]byte(text), &manifest) == nil && manifest.Workspaces != nil ||
		exists(filepath.Join(folder, "pnpm-workspace.yaml")) || exists(filepath.Join(folder, ".git"))
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
