package flow

import "slices"

// An Alias is a path by which a place is reached.
type Alias struct {
	*Value
	Via *Store // the latest write that the path depends on, or nil
}

// Aliases returns place and the paths by which it is reached once its root has been filed away:
//
//	slot := &Slot{}
//	slot.Args += piece // also slots[k].Args
//	slots[k] = slot
func (t *Trace) Aliases(place *Value) []Alias {
	if known, ok := t.aliases[place]; ok {
		return known
	}
	aliases := addAlias(nil, place, nil)
	for i := 0; i < len(aliases) && len(aliases) <= maxAliases; i++ {
		if alias := aliases[i]; alias.IsLocal() || alias.Root() == place {
			aliases = t.addFiled(aliases, alias)
		}
	}
	if len(aliases) > maxAliases {
		aliases = append(aliases[:maxAliases], Alias{Value: &Value{Kind: Unknown}})
	}
	if !t.frozen {
		t.aliases[place] = slices.Clip(aliases)
	}
	return slices.Clip(aliases)
}

// addFiled adds the paths that alias gains when it, or something that holds it, is stored.
func (t *Trace) addFiled(aliases []Alias, alias Alias) []Alias {
	for part := alias.Value; part != nil; part = part.Base {
		for _, filed := range part.StoredBy {
			to := filed.Place
			switch {
			case len(aliases) > maxAliases:
				return aliases
			case filed.Op == Spread && to.Kind == Elem:
				to = to.Base
			case !slices.Contains(filed.Value.Options(), part):
				to = t.Deref(to)
			case part == alias.Value && part.IsPath():
				continue // a copy of its content is not the place
			}
			if alias.Via != nil && alias.Via.Seq > filed.Seq {
				filed = alias.Via
			}
			aliases = addAlias(aliases, t.Rebase(alias.Value, part, to), filed)
		}
	}
	return aliases
}

func addAlias(aliases []Alias, v *Value, via *Store) []Alias {
	for _, option := range v.Options() {
		if !slices.ContainsFunc(aliases, func(a Alias) bool { return a.Value == option }) {
			aliases = append(aliases, Alias{option, via})
		}
	}
	return aliases
}
