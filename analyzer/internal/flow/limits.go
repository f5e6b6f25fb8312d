package flow

// Limits that keep the cost of a walk close to linear in the size of the code. They count syntax and values, so that
// comments, layout and names change nothing. Past a limit the answer is "unknown", and never a shorter one.
const (
	// A call that is not followed is recorded as a Call, and may change what it is given.
	maxDepth   = 16  // of calls followed within one another
	maxEntries = 24  // of one function literal, in one walk
	MaxVisits  = 8   // of one declared function in one walk, beyond one for each call in the source
	MaxWalks   = 32  // times as many visits in all the walks of a package
	MaxHelper  = 500 // syntax nodes in a function that is followed although nothing ties it to the matter in hand

	maxOptions  = 8  // of one value; with more it is Unknown
	maxLookBack = 24 // writes that a read considers; with more, the place stands for its content
	maxInputs   = 96 // of one value; with more, the last is Unknown
	maxAliases  = 48 // of one place; with more, the last is Unknown
)
