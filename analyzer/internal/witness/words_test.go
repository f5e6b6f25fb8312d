package witness

import "testing"

// A word past the last bit of a vocabulary would be in no code at all.
func TestEveryWordHasABit(t *testing.T) {
	for word, bit := range wordBits() {
		if bit == 0 {
			t.Errorf("there is no room for %q among %d words", word, len(wordBits()))
		}
	}
}
