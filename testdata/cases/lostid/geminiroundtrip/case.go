package geminiroundtrip

type FunctionCall struct {
	ID   string         `json:"id,omitempty"`
	Name string         `json:"name"`
	Args map[string]any `json:"args"`
}

type StoredFunctionCall struct {
	ID   string         `json:"id"`
	Name string         `json:"name"`
	Args map[string]any `json:"args"`
}

func Save(call *FunctionCall) *StoredFunctionCall {
	return &StoredFunctionCall{ID: call.ID, Name: call.Name, Args: call.Args}
}

func WrongLoad(stored *StoredFunctionCall) *FunctionCall {
	return &FunctionCall{Name: stored.Name, Args: stored.Args} // want `lostid: the call is rebuilt without stored.ID`
}

func RightLoad(stored *StoredFunctionCall) *FunctionCall {
	return &FunctionCall{ID: stored.ID, Name: stored.Name, Args: stored.Args}
}
