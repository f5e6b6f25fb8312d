package assembler

// An Assembler joins the deltas of one response. The zero value is ready.
// It must not be copied after use, or used by two goroutines at once.
type Assembler struct {
	// Strict turns every [Repair] into an error.
	Strict bool

	slots map[key]*slot // by wire index
	order []*slot       // by first appearance
	last  *slot         // an entry of slots, which spares most deltas the lookup

	ids     map[idKey]*slot
	choices map[int]*choice
	repairs []Repair
	size    int    // bytes held in all slots
	latest  int    // the position of the call that took the latest delta
	done    bool   // the end marker arrived
	err     *Error // the first failure of the whole response, which stands until Reset

	finished bool // and so these are set:
	good     []Call
	bad      []BadCall
}

// A key is opaque. Providers number calls from 1, with gaps, or from -1, so an
// index is never a position in a slice.
type key struct {
	choice  int
	index   int64
	noIndex bool
}

// A slot is where the pieces of one call are joined.
type slot struct {
	key             key
	id, signature   string
	name, arguments buffer
	history
}

// Add takes the next delta. After an error the response is spoiled, and
// [Assembler.Finish] fails too.
func (a *Assembler) Add(d Delta) error {
	return a.add(&d) // this much is inlined, which spares a copy of d
}

func (a *Assembler) add(d *Delta) error {
	// Step 1: key on the index. A chunk usually holds one fragment, so the
	// position in the chunk is 0 for every call.
	k := key{d.Choice, d.Index, d.NoIndex}
	s := a.last
	if s == nil || s.key != k {
		s = a.slots[k]
		a.last = s
	}
	if s == nil || !a.routine(s, d) {
		if s = a.place(d); s == nil {
			return a.err
		}

		// Step 2: keep the first non-empty id. Later fragments have none, and
		// the tool's result must quote it.
		if s.id == "" {
			s.id = d.ID
		}
		if s.signature == "" {
			s.signature = d.Signature
		}
		s.name.append(d.Name)
	}

	// Step 3: append once. A slot starts empty, and only this adds to it.
	s.observe(d.Arguments, d.Line)
	s.arguments.append(d.Arguments)
	a.size += len(d.Arguments)
	a.latest = s.position
	return nil
}

// Reset prepares for the next response, and keeps only Strict.
func (a *Assembler) Reset() {
	// Step 4: fresh state per stream. Every response counts from index 0 again.
	*a = Assembler{Strict: a.Strict}
}

// Partial returns the calls so far, unchecked, for showing progress.
// It changes nothing, and does not copy the arguments.
func (a *Assembler) Partial() []Call {
	// Ordered flush: neither range over the map, whose order is random, nor
	// count to its length, which misses sparse indexes.
	calls := make([]Call, len(a.order))
	for i, s := range a.order {
		calls[i] = s.header()
		calls[i].Arguments = s.readable()
	}
	return calls
}

// Latest returns the call that took the latest delta, without its arguments,
// and its position in [Assembler.Partial]. Before any delta the position is -1.
func (a *Assembler) Latest() (position int, call Call) {
	if len(a.order) == 0 {
		return wholeStream, Call{}
	}
	return a.latest, a.order[a.latest].header()
}

func (s *slot) header() Call {
	return Call{
		Choice:    s.key.choice,
		ID:        s.id,
		Name:      s.name.String(),
		Signature: s.signature,
		Freeform:  s.freeform,
		Kind:      s.kind,
		Namespace: s.namespace,
	}
}
