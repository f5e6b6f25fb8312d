package assembler

import "unsafe"

// A buffer is a strings.Builder for long text that comes in short pieces. It
// doubles, where append grows by a quarter, and between doublings it writes no
// pointer, which would cost a write barrier while the collector runs.
type buffer struct{ bytes []byte }

func (b *buffer) append(piece string) {
	held := len(b.bytes)
	if held+len(piece) > cap(b.bytes) {
		b.grow(len(piece))
	}
	b.bytes = b.bytes[:held+len(piece)]
	copy(b.bytes[held:], piece)
}

func (b *buffer) grow(n int) {
	const least = 64
	larger := make([]byte, max(2*cap(b.bytes), len(b.bytes)+n, least))
	b.bytes = larger[:copy(larger, b.bytes)]
}

// String does not copy, which is safe because no byte is ever written twice.
func (b *buffer) String() string { return unsafe.String(unsafe.SliceData(b.bytes), len(b.bytes)) }
