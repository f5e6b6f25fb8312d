package assembler_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/toolcallvet/toolcallvet/assembler"
)

func Example() {
	var a assembler.Assembler
	for _, d := range []assembler.Delta{
		{Index: 0, ID: "call_1", Name: "get_weather"},
		{Index: 1, ID: "call_2", Name: "get_time"},
		{Index: 0, Arguments: `{"city":`},
		{Index: 0, Arguments: `"Paris"}`},
	} {
		if err := a.Add(d); err != nil {
			log.Fatal(err)
		}
	}
	a.SetFinishReason(0, "tool_calls")

	calls, err := a.Finish()
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range calls {
		fmt.Println(c.ID, c.Name, c.Arguments)
	}
	// Output:
	// call_1 get_weather {"city":"Paris"}
	// call_2 get_time {}
}

func ExampleError() {
	var a assembler.Assembler
	if err := a.Add(assembler.Delta{ID: "call_1", Name: "get_weather", Arguments: `{"city":"Pa`}); err != nil {
		log.Fatal(err)
	}
	a.SetFinishReason(0, "length")

	_, err := a.Finish()
	if broken, ok := errors.AsType[*assembler.Error](err); ok {
		fmt.Println(broken)
		fmt.Println(broken.Partial[broken.Call].Arguments)
	}
	// Output:
	// truncated: call 0 (name "get_weather", id "call_1"): the finish reason is "length" and the arguments are unfinished
	// {"city":"Pa
}
