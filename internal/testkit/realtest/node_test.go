package realtest

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestTheProgramsOfABatchDoNotMeet(t *testing.T) {
	node := Node24.Path(t)
	programs := []struct {
		source string
		want   Run
	}{
		{"Promise.resolve().then(() => console.log(3)); process.nextTick(() => console.log(2)); console.log(1)", Run{[]string{"1", "2", "3"}, false}},
		{"process.on('unhandledRejection', () => console.log('heard')); Promise.reject(1)", Run{[]string{"heard"}, false}},
		{"console.log('unheard'); Promise.reject(1)", Run{[]string{"unheard"}, true}},
		{"setTimeout(() => console.log(require('fs').readdirSync('.')), 5)", Run{[]string{"[ '3.js' ]"}, false}},
		{"", Run{[]string{}, false}},
	}
	var files []string
	for index, program := range programs {
		files = append(files, filepath.Join(t.TempDir(), fmt.Sprint(index, ".js")))
		if err := os.WriteFile(files[index], []byte(program.source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	runs, err := RunNodeBatch(node, files)
	if err != nil {
		t.Fatal(err)
	}
	for index, program := range programs {
		if !reflect.DeepEqual(runs[index], program.want) {
			t.Errorf("%s gives %v, want %v", program.source, runs[index], program.want)
		}
	}
}
