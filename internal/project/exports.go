package project

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// splitPackage parts "@scope/name/file" into "@scope/name" and "./file".
func splitPackage(specifier string) (name, subpath string) {
	count := 1
	if strings.HasPrefix(specifier, "@") {
		count = 2
	}
	parts := strings.SplitN(specifier, "/", count+1)
	name = strings.Join(parts[:min(count, len(parts))], "/")
	return name, "." + specifier[len(name):]
}

// subpathsOf spells out the short form of `exports`, which gives only the main entry.
func subpathsOf(exports value) value {
	for key := range exports.members() {
		if strings.HasPrefix(key, ".") {
			return exports
		}
	}
	main := hujson.ObjectMember{Name: hujson.Value{Value: hujson.String(".")}, Value: hujson.Value{Value: exports.parsed}}
	return value{&hujson.Object{Members: []hujson.ObjectMember{main}}}
}

// bestMatch finds a name among the keys of `exports`, `imports` or `paths`. An equal key wins, and
// then the pattern with the most before its star. It also returns what the star stands for.
func bestMatch(patterns value, name string) (found value, star string) {
	bestPrefix, bestLength := -1, 0
	for key, target := range patterns.members() {
		prefix, suffix, hasStar := strings.Cut(key, "*")
		if !hasStar && key == name {
			return target, ""
		}
		isBetter := len(prefix) > bestPrefix || len(prefix) == bestPrefix && len(key) > bestLength
		if hasStar && isBetter && len(name) >= len(key) && strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix) {
			found, star, bestPrefix, bestLength = target, name[len(prefix):len(name)-len(suffix)], len(prefix), len(key)
		}
	}
	return found, star
}

// lookUp gives the target of a subpath in `exports` or `imports`.
func lookUp(patterns value, subpath string, conditions []string) (target string, isFound bool) {
	targets, star := bestMatch(patterns, subpath)
	target, _ = pick(targets, conditions)
	return strings.ReplaceAll(target, "*", star), target != ""
}

// pick gives the first path whose conditions hold. A null settles the matter with no path.
func pick(targets value, conditions []string) (target string, isSettled bool) {
	if targets.is('[') {
		for _, option := range targets.list() {
			if target, _ = pick(option, conditions); target != "" {
				break
			}
		}
		return target, target != ""
	}
	for condition, option := range targets.members() {
		if condition == "default" || slices.Contains(conditions, condition) {
			if target, isSettled = pick(option, conditions); isSettled {
				return target, true
			}
		}
	}
	return targets.text(), targets.is('"') || targets.is('n')
}
