package library

import (
	"go/types"
	"io"
	"net/http"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

const fasthttp = "github.com/valyala/fasthttp"

// A fastMessage is the body of a fasthttp.Request or Response.
type fastMessage struct {
	body   []byte
	stream interp.Value // what is left to read of a response, which the World gives
	status interp.Value
}

// fasthttpModels has its client, and the way in which its server streams.
func fasthttpModels() models {
	all := models{}
	acquire := func(c *interp.Call) interp.Value { return newHidden(c.Machine, c.ResultType(0), new(fastMessage)) }
	all.addUnder(fasthttp+".", models{
		"AcquireRequest": acquire, "AcquireResponse": acquire,
		"ReleaseRequest": always(nil), "ReleaseResponse": always(nil),
	})
	setBody := effect(func(c *interp.Call) {
		message := stateOf[fastMessage](c)
		c.Allocate(int64(c.Len(c.Args[1])))
		message.body, message.stream = []byte(c.Text(c.Args[1])), NewReader("")
	})
	for _, message := range []string{"Request", "Response"} {
		all.addUnder("(*"+fasthttp+"."+message+").", models{
			"SetBody": setBody, "SetBodyString": setBody, "SetBodyRaw": setBody,
		})
	}
	all.addUnder("(*"+fasthttp+".Response).", models{
		"Body":                fastBody,
		"BodyStream":          func(c *interp.Call) interp.Value { return fastResponse(c).stream },
		"CloseBodyStream":     always(interp.Iface{}),
		"StatusCode":          func(c *interp.Call) interp.Value { return fastResponse(c).status },
		"SetStatusCode":       effect(func(c *interp.Call) { fastResponse(c).status = c.Args[1] }),
		"SetBodyStreamWriter": streamBody,
	})
	all.addUnder("(*"+fasthttp+".Client).", models{"Do": fastDo, "DoTimeout": fastDo, "DoDeadline": fastDo})
	all["(*"+fasthttp+".RequestCtx).SetBodyStreamWriter"] = streamBody
	return all
}

// fastDo gives the request's body to the World, and empties the response for a reply of the World's.
func fastDo(c *interp.Call) interp.Value {
	if request, ok := (*hidden(c.Machine, c.Args[1], c.ArgType(1))).(*fastMessage); ok {
		toClient(c.Machine, interp.Foreign("request"), string(request.body))
	}
	*hidden(c.Machine, c.Args[2], c.ArgType(2)) = new(fastMessage)
	return interp.Iface{}
}

func fastResponse(c *interp.Call) *fastMessage {
	response := stateOf[fastMessage](c)
	if response.stream == nil {
		response.stream = interp.Foreign("reader")
	}
	if response.status == nil {
		response.status = int64(http.StatusOK)
	}
	return response
}

func fastBody(c *interp.Call) interp.Value {
	response := fastResponse(c)
	rest, _ := io.ReadAll(guestReader{c.Machine, response.stream}) // the World's readers do not fail
	response.body = append(response.body, rest...)
	return response.body
}

// streamBody runs a fasthttp.StreamWriter on its own goroutine, over a buffered writer.
func streamBody(c *interp.Call) interp.Value {
	buffered := c.ArgType(1).Underlying().(*types.Signature).Params().At(0).Type()
	bufio := types.Unalias(gotype.Pointee(buffered)).(*types.Named).Obj().Pkg()
	newWriter, ok := bufio.Scope().Lookup("NewWriter").(*types.Func)
	if !ok {
		return c.Unmodelled()
	}
	c.Go(func() {
		writer := c.CallFunc(newWriter, nil, interp.Foreign("writer"))
		c.Apply(c.Args[1], writer)
		c.Invoke(c.Box(buffered, writer), "Flush")
	})
	return nil
}
