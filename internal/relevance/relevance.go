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

const shortest = len("tooluse")

// Mentions reports whether text, a whole file or one token, speaks of tool calls.
// A package can hold a finding only if one of its own files does.
func Mentions[T string | []byte](text T) bool {
	for i := 0; i+shortest <= len(text); i++ {
		switch uint16(text[i]|0x20)<<8 | uint16(text[i+1]|0x20) {
		case 't'<<8 | 'o', 'f'<<8 | 'u', 'p'<<8 | 'a', 'i'<<8 | 'n', 'c'<<8 | 'h':
			for _, word := range &words {
				if word[0] == text[i]|0x20 && startsWith(text[i:], word) {
					return true
				}
			}
		}
	}
	return false
}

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
