package pipelinestagesok

// Command is one stage of a shell pipeline.
type Command struct {
	Index     *int
	ID        string
	Name      string
	Arguments string
}

// Delta is one layer of configuration: extra flags for each stage, in order.
type Delta struct{ Calls []Command }

// Layer applies each layer to the pipeline and returns its stages.
func Layer(layers <-chan Delta) []Command {
	stages := map[int]*Command{}
	for delta := range layers {
		for i, call := range delta.Calls {
			if stages[i] == nil {
				stages[i] = &Command{}
			}
			stages[i].ID = call.ID
			stages[i].Name = call.Name
			stages[i].Arguments += " " + call.Arguments
		}
	}
	var pipeline []Command
	for i := 0; i < len(stages); i++ {
		pipeline = append(pipeline, Command{Name: stages[i].Name, Arguments: stages[i].Arguments})
	}
	return pipeline
}
