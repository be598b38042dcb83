package words

import "testing"

func TestASetHoldsWholeNames(t *testing.T) {
	const set Set = "forget get\n\tgetAll lock"
	for name, want := range map[string]bool{"forget": true, "get": true, "getAll": true, "lock": true, "": false, "for": false, "All": false, "forget get": false} {
		if set.Has(name) != want {
			t.Errorf("Has(%q) is not %v", name, want)
		}
	}
	if !set.Starts("_getUser") || set.Starts("userGet") || set.Starts("$") {
		t.Error("Starts does not go by the first word")
	}
	if !set.InAny("db.with_lock().run") || set.InAny("db.block") {
		t.Error("InAny does not go by whole words")
	}
}
