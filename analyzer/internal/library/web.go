package library

import (
	"go/types"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/library/jsonmodel"
)

const (
	ginContext  = "(*github.com/gin-gonic/gin.Context)."
	ginEvents   = "github.com/gin-contrib/sse"
	fasthttpCtx = "(*github.com/valyala/fasthttp.RequestCtx)."
	fiberCtx    = "(*github.com/gofiber/fiber/v2.Ctx)."
)

// webModels has the ways in which web frameworks write to the client. Each ends in a Write that the World sees.
func webModels() models {
	nothing := always(nil)
	writeBody := func(c *interp.Call) interp.Value {
		return toClient(c.Machine, interp.Foreign("writer"), c.Text(c.Args[1]))
	}
	sendBody := func(c *interp.Call) interp.Value { return writeBody(c).(interp.Tuple)[1] }
	all := models{
		ginContext + "Stream": ginStream,
		ginContext + "Header": nothing,
		ginContext + "Status": nothing,
		ginContext + "Set":    ginSet,
		ginContext + "Render": func(c *interp.Call) interp.Value {
			c.Invoke(c.Args[2], "Render", ginWriter(c))
			return nil
		},
		ginContext + "SSEvent": func(c *interp.Call) interp.Value {
			writeEvent(c, ginWriter(c), c.Text(c.Args[1]), c.Args[2])
			return nil
		},
		ginContext + "Data": func(c *interp.Call) interp.Value {
			toClient(c.Machine, ginWriter(c), c.Text(c.Args[3]))
			return nil
		},
		ginContext + "String": ginString,

		"(" + ginEvents + ".Event).Render": func(c *interp.Call) interp.Value { return renderEvent(c, 1, 0) },
		ginEvents + ".Encode":              func(c *interp.Call) interp.Value { return renderEvent(c, 0, 1) },

		fiberCtx + "Send":       sendBody,
		fiberCtx + "SendString": sendBody,
		fiberCtx + "JSON": func(c *interp.Call) interp.Value {
			return jsonToClient(c, interp.Foreign("writer"), c.Args[1])
		},
	}
	for _, name := range []string{"JSON", "PureJSON", "IndentedJSON", "AbortWithStatusJSON"} {
		all[ginContext+name] = func(c *interp.Call) interp.Value {
			jsonToClient(c, ginWriter(c), c.Args[2])
			return nil
		}
	}
	for _, name := range []string{"Get", "MustGet", "GetString", "GetBool", "GetInt", "GetInt64"} {
		all[ginContext+name] = ginGet
	}
	// echo.Context is an interface, so the World sees its JSON and Blob as they are.
	for _, receiver := range []string{fasthttpCtx, fiberCtx, "(*github.com/labstack/echo/v4.Response)."} {
		all[receiver+"Write"], all[receiver+"WriteString"] = writeBody, writeBody
	}
	return all
}

func toClient(m *interp.Machine, writer interp.Value, text string) interp.Value {
	m.Allocate(int64(len(text)))
	return m.Invoke(writer, "Write", []byte(text))
}

func jsonToClient(c *interp.Call, writer, v interp.Value) interp.Value {
	results := jsonMarshal(c, v, nil)
	if !interp.IsNil(results[1]) {
		return results[1]
	}
	return c.Invoke(writer, "Write", results[0]).(interp.Tuple)[1]
}

func ginField(c *interp.Call, name string) (*interp.Value, types.Type) {
	i := interp.FieldIndex(c.Receiver, name)
	return &c.Fields(c.Args[0])[i], gotype.Pointee(c.Receiver).Underlying().(*types.Struct).Field(i).Type()
}

// ginWriter returns c.Writer, which is the World's unless the code has put its own there.
func ginWriter(c *interp.Call) interp.Value {
	cell, t := ginField(c, "Writer")
	if interp.IsNil(jsonmodel.Settled(c.Machine, *cell, t)) {
		*cell = interp.Foreign("writer")
	}
	return *cell
}

// ginStream calls the step until it returns false. The client never leaves.
func ginStream(c *interp.Call) interp.Value {
	for c.Plain(c.Apply(c.Args[1], ginWriter(c))).(bool) {
		c.Yield()
	}
	return false
}

func ginString(c *interp.Call) interp.Value {
	text := c.Args[2]
	if c.Len(c.Args[3]) > 0 {
		text = printFormatted(c, 2).result()
	}
	toClient(c.Machine, ginWriter(c), c.Text(text))
	return nil
}

func ginKeys(c *interp.Call) (keys *interp.Map, key interp.Value) {
	cell, t := ginField(c, "Keys")
	if interp.IsNil(jsonmodel.Settled(c.Machine, *cell, t)) {
		*cell = new(interp.Map)
	}
	return c.Plain(*cell).(*interp.Map), c.Args[1]
}

func ginSet(c *interp.Call) interp.Value {
	keys, key := ginKeys(c)
	c.Update(keys, key, c.Args[2])
	return nil
}

// ginGet leaves a key that this run has not set to the World, since a middleware may have set it.
func ginGet(c *interp.Call) interp.Value {
	value, ok := c.Lookup(ginKeys(c))
	switch {
	case !ok:
		return c.Unmodelled()
	case c.Method == "Get":
		return interp.Tuple{value, true}
	case c.Method == "MustGet":
		return value
	}
	value, _ = c.Assert(c.Plain(value).(interp.Iface), c.ResultType(0))
	return value
}

// renderEvent writes an sse.Event, without its id and retry. The arguments' positions are given.
func renderEvent(c *interp.Call, writer, event int) interp.Value {
	fields, t := c.Arg(event).(interp.Struct), c.ArgType(event)
	name, data := fields[interp.FieldIndex(t, "Event")], fields[interp.FieldIndex(t, "Data")]
	return writeEvent(c, c.Args[writer], c.Text(name), data)
}

func writeEvent(c *interp.Call, writer interp.Value, name string, data interp.Value) interp.Value {
	var text string
	switch held := c.Plain(data).(interp.Iface); {
	case held.Type == nil:
		text = "<nil>"
	case c.Identical(held.Type, types.NewSlice(types.Typ[types.Byte])):
		c.Refuse("an event of bytes, which releases of gin write differently")
	case gotype.IsBasic(gotype.Pointee(held.Type), types.IsBoolean|types.IsOrdered):
		sprint := &interp.Call{Machine: c.Machine, Args: []interp.Value{interp.Slice{held}}}
		text = c.Text(printSpaced(sprint, 0).result())
	default:
		results := jsonMarshal(c, data, nil)
		if !interp.IsNil(results[1]) {
			return results[1]
		}
		text = c.Text(results[0])
	}
	text = "data:" + strings.NewReplacer("\n", "\ndata:", "\r", `\r`).Replace(text) + "\n\n"
	if name != "" {
		text = "event:" + name + "\n" + text
	}
	return toClient(c.Machine, writer, text).(interp.Tuple)[1]
}
