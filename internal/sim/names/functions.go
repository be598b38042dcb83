package names

import "strings"

// Functions lists the members of a scope that are functions.
func (runtime Runtime) Functions(scope string) (functions []string) {
	for member := range strings.FieldsSeq(runtime.scopes()[scope]) {
		if name, isFunction := strings.CutSuffix(member, ":f"); isFunction {
			functions = append(functions, name)
		}
	}
	return functions
}
