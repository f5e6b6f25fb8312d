package library

import (
	"mime"
	"net/textproto"
	"net/url"
	"path"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// ampleBody is a limit on a request that no run reaches.
const ampleBody = 1 << 20

func addWeb(all models) {
	all.addPure(
		url.ParseQuery, url.PathEscape, url.PathUnescape, url.QueryEscape, url.QueryUnescape, url.Values.Encode,
		(*url.URL).EscapedPath, (*url.URL).Hostname, (*url.URL).IsAbs, (*url.URL).JoinPath,
		(*url.URL).Port, (*url.URL).Query, (*url.URL).RequestURI, (*url.URL).ResolveReference, (*url.URL).String,
		path.Base, path.Clean, path.Dir, path.Ext, path.IsAbs, path.Join, path.Split,
		mime.ParseMediaType, textproto.CanonicalMIMEHeaderKey,
	)
	for _, parser := range []any{url.JoinPath, url.Parse, url.ParseRequestURI, (*url.URL).Parse} {
		all[hostName(parser)] = unlessItFails(pure(parser))
	}
	for _, name := range []string{"Base", "Clean", "Dir", "Ext", "IsAbs", "Join", "Split"} {
		all["path/filepath."+name] = all["path."+name]
	}
	samePath := func(c *interp.Call) interp.Value { return c.Args[0] }
	all["path/filepath.ToSlash"], all["path/filepath.FromSlash"] = samePath, samePath
	all["net/http.MaxBytesReader"] = func(c *interp.Call) interp.Value {
		if _, unknown := c.Args[2].(*interp.Guess); !unknown && c.Int(2) < ampleBody {
			return c.Unmodelled()
		}
		return c.Args[1]
	}
	all["net/http.CanonicalHeaderKey"] = all["net/textproto.CanonicalMIMEHeaderKey"]
	all.addUnder("(net/url.Values).", multimapModels(func(key string) string { return key }))
	all.addUnder("(net/http.Header).", multimapModels(textproto.CanonicalMIMEHeaderKey))
}

// unlessItFails leaves a bad address to the World. It is nearly always text that was joined from unknown settings.
func unlessItFails(parse interp.Model) interp.Model {
	return func(c *interp.Call) interp.Value {
		if results := parse(c).(interp.Tuple); interp.IsNil(c.Plain(results[1])) {
			return results
		}
		return c.Unmodelled()
	}
}

// multimapModels returns the methods of a map[string][]string whose keys are spelled by canonical.
func multimapModels(canonical func(string) string) models {
	key := func(c *interp.Call) string { return canonical(c.Text(c.Args[1])) }
	values := func(c *interp.Call) interp.Slice {
		found, _ := c.Lookup(mapArg(c, 0), key(c))
		list, _ := c.Plain(found).(interp.Slice)
		return list
	}
	set := func(c *interp.Call, kept interp.Slice) {
		if _, unknown := c.Args[0].(*interp.Guess); unknown && mapArg(c, 0) == nil {
			return
		}
		c.Update(mapArg(c, 0), key(c), c.Append(interp.Elem(interp.Elem(c.Receiver)), kept, interp.Slice{c.Args[2]}))
	}
	return models{
		"Set":    effect(func(c *interp.Call) { set(c, nil) }),
		"Add":    effect(func(c *interp.Call) { set(c, values(c)) }),
		"Del":    effect(func(c *interp.Call) { c.Delete(mapArg(c, 0), key(c)) }),
		"Values": func(c *interp.Call) interp.Value { return c.Computed(values(c)) },
		"Has": func(c *interp.Call) interp.Value {
			_, found := c.Lookup(mapArg(c, 0), key(c))
			return c.Computed(found)
		},
		"Get": func(c *interp.Call) interp.Value {
			if list := values(c); len(list) > 0 {
				return list[0]
			}
			return c.Computed("")
		},
		"Clone": func(c *interp.Call) interp.Value {
			if mapArg(c, 0) == nil {
				return c.Args[0]
			}
			clone := new(interp.Map)
			for name, list := range mapArg(c, 0).All() {
				c.Update(clone, name, interp.Slice(elements(c.Machine, list)))
			}
			return clone
		},
	}
}
