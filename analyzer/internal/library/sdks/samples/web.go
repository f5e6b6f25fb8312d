package samples

import (
	"io"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/valyala/fasthttp"
)

// A client keeps what gin writes to it.
type client struct {
	gin.ResponseWriter
	body strings.Builder
}

func (c *client) Write(p []byte) (int, error)       { return c.body.Write(p) }
func (c *client) WriteString(s string) (int, error) { return c.body.WriteString(s) }
func (*client) Header() http.Header                 { return http.Header{} }
func (*client) CloseNotify() <-chan bool            { return nil }
func (*client) WriteHeader(int)                     {}
func (*client) Flush()                              {}

// Gin writes text to a client in each of gin's ways.
func Gin(text string) string {
	out := new(client)
	c := &gin.Context{Writer: out}
	c.Set("text", text)
	events := []any{text, gin.H{"a": text}, &struct{ A string }{text}, 7}
	c.Stream(func(io.Writer) bool {
		c.SSEvent("message", events[0])
		events = events[1:]
		return len(events) > 0
	})
	c.JSON(http.StatusOK, gin.H{"a": c.GetString("text")})
	c.Data(http.StatusOK, "text/plain", []byte(text))
	c.String(http.StatusOK, "%s", text)
	return out.body.String()
}

// Fast sets and reads the body of a fasthttp response.
func Fast(text string) string {
	response := fasthttp.AcquireResponse()
	defer fasthttp.ReleaseResponse(response)
	status := response.StatusCode()
	response.SetStatusCode(http.StatusTeapot)
	response.SetBodyString(text)
	return show(status, response.StatusCode(), string(response.Body()), string(response.Body()))
}
