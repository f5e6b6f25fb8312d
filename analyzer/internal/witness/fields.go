package witness

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// A fieldKey names a field in every package's view of its struct.
type fieldKey struct {
	pkg, owner, name string // the owner is "" for a struct that has no name
}

func keyOf(owner types.Type, index int) fieldKey {
	owner = types.Unalias(gotype.Pointee(owner))
	fields, ok := owner.Underlying().(*types.Struct)
	if !ok || fields.Field(index).Pkg() == nil {
		return fieldKey{}
	}
	key := fieldKey{pkg: fields.Field(index).Pkg().Path(), name: fields.Field(index).Name()}
	if named, ok := owner.(*types.Named); ok {
		key.owner = named.Obj().Name()
	}
	return key
}

// noteWrites records the fields that a block sets, or whose map it fills.
func (s *survey) noteWrites(block *ssa.BasicBlock) {
	for _, instr := range block.Instrs {
		var target, value ssa.Value
		switch instr := instr.(type) {
		case *ssa.Store:
			target, value = instr.Addr, instr.Val
		case *ssa.MapUpdate:
			target = loadedFrom(instr.Map)
		}
		if element, ok := target.(*ssa.IndexAddr); ok {
			target, value = loadedFrom(element.X), nil
		}
		field, ok := target.(*ssa.FieldAddr)
		if !ok {
			continue
		}
		if key := keyOf(field.X.Type(), field.Field); value != nil && isFresh(field.X) {
			s.presets[key] = append(s.presets[key], value)
		} else {
			s.writers[key] = append(s.writers[key], block.Parent())
		}
	}
}

func loadedFrom(v ssa.Value) ssa.Value {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		return load.X
	}
	return nil
}

// isFresh reports whether address points into a composite literal.
func isFresh(address ssa.Value) bool {
	for {
		switch v := address.(type) {
		case *ssa.FieldAddr:
			address = v.X
		case *ssa.IndexAddr:
			address = v.X
		case *ssa.Alloc:
			return slices.Contains(literalComments, v.Comment)
		default:
			return false
		}
	}
}

func (s *survey) noteConstructor(fn *ssa.Function) {
	if !isConstructor(fn) || fn.Signature.Results().Len() == 0 || fn.TypeParams().Len() > 0 {
		return
	}
	made := fn.Signature.Results().At(0).Type()
	if _, isStruct := gotype.Pointee(made).Underlying().(*types.Struct); !isStruct || packageOf(made) != s.pkg.Pkg {
		return
	}
	if best := s.constructors[gotype.TypeName(made)]; best == nil || len(fn.Params) < len(best.Params) {
		s.constructors[gotype.TypeName(made)] = fn
	}
}
