// Package relevance tells from text alone whether code can be about tool calls.
//
// The model and the loader share this test, so a package that the loader skips
// is one in which no driver would have found anything.
package relevance

// words are matched whatever their case, and with underscores ignored.
var words = [...]string{
	"toolcall", "tooluse", "toolrequest", "toolinput", "tooldelta",
	"functioncall", "partialjson", "inputjson", "chatcompletionaccumulator",
}

// Mentions reports whether text, a whole file or one token, speaks of tool calls.
// A package can hold a finding only if one of its own files does.
func Mentions[T string | []byte](text T) bool {
	// Comparing the last three bytes in one step rules out nearly every position.
	var last uint32
	for i := range len(text) {
		last = (last<<8 | uint32(text[i]|0x20)) & 0xffffff
		if openings[slot(last)] == last && i >= 2 {
			for _, word := range &words {
				if word[0] == text[i-2]|0x20 && startsWith(text[i-2:], word) {
					return true
				}
			}
		}
	}
	return false
}

// openings holds the first three bytes of each word, at their slot.
var openings = func() (table [256]uint32) {
	for _, word := range &words {
		opening := uint32(word[0])<<16 | uint32(word[1])<<8 | uint32(word[2])
		table[slot(opening)] = opening
	}
	return table
}()

func slot(opening uint32) uint8 { return uint8(opening ^ opening>>8 ^ opening>>16) }

func startsWith[T string | []byte](text T, word string) bool {
	matched := 0
	for i := 0; i < len(text) && matched < len(word); i++ {
		switch {
		case text[i]|0x20 == word[matched]:
			matched++
		case text[i] != '_':
			return false
		}
	}
	return matched == len(word)
}
