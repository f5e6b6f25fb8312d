package library

import (
	"crypto/rand"
	"encoding/hex"
	"fmt"
	mathrand "math/rand/v2"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// randomSource is the same in every run, and serves every generator whatever its seed.
func randomSource(m *interp.Machine) *mathrand.Rand {
	return m.Static("rand", func() interp.Value { return mathrand.New(mathrand.NewPCG(1, 2)) }).(*mathrand.Rand)
}

func randomBytes(m *interp.Machine, n int) []byte {
	m.Allocate(int64(n))
	m.Spend(int64(n / 8))
	bytes, source := make([]byte, n), randomSource(m)
	for i := range bytes {
		bytes[i] = byte(source.Uint32())
	}
	return bytes
}

func fillRandom(c *interp.Call) interp.Value {
	target := c.Arg(len(c.Args) - 1).([]byte)
	return interp.Tuple{int64(copy(target, randomBytes(c.Machine, len(target)))), interp.Iface{}}
}

// randomText has as many letters and digits as a generator of ids gives.
func randomText(length int) interp.Model {
	return func(c *interp.Call) interp.Value { return hex.EncodeToString(randomBytes(c.Machine, length))[:length] }
}

func withNoError(model interp.Model) interp.Model {
	return func(c *interp.Call) interp.Value {
		if c.Signature.Results().Len() == 1 {
			return model(c)
		}
		return interp.Tuple{model(c), interp.Iface{}}
	}
}

func addRandom(all models) {
	bits := func(n int) interp.Model {
		return func(c *interp.Call) interp.Value { return int64(randomSource(c.Machine).Uint64() >> (64 - n)) }
	}
	below := func(c *interp.Call) interp.Value {
		return c.Computed(randomSource(c.Machine).Int64N(max(1, int64(c.Int(len(c.Args)-1)))))
	}
	numbers := models{
		"Int": bits(63), "Int63": bits(63), "Int64": bits(63), "Int31": bits(31), "Int32": bits(31),
		"Uint32": bits(32), "Uint64": bits(64), "Read": fillRandom, "Seed": always(nil),
		"Intn": below, "Int31n": below, "Int63n": below, "IntN": below, "Int32N": below, "Int64N": below, "N": below,
		"Float64": func(c *interp.Call) interp.Value { return randomSource(c.Machine).Float64() },
	}
	source := func(c *interp.Call) interp.Value { return newObject(c.Name, nil, numbers) }
	for _, path := range []string{"math/rand", "math/rand/v2"} {
		all.addUnder(path+".", numbers)
		all.addUnder("(*"+path+".Rand).", numbers)
		all[path+".New"] = func(c *interp.Call) interp.Value {
			return interp.New(c.Zero(gotype.Pointee(c.ResultType(0))))
		}
	}
	all["math/rand.NewSource"] = source
	all[hostName(rand.Read)], all[hostName(rand.Text)] = fillRandom, randomText(26)
	addUUID(all)
}

func addUUID(all models) {
	generate := func(c *interp.Call) interp.Value {
		id := randomBytes(c.Machine, 16)
		id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80
		return interp.ByteArray(id)
	}
	spell := func(v interp.Value) string {
		id := v.(interp.ByteArray)
		return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
	}
	for _, path := range []string{
		"github.com/google/uuid", "github.com/gofrs/uuid", "github.com/gofrs/uuid/v5", "github.com/satori/go.uuid",
	} {
		for _, name := range []string{"New", "NewRandom", "NewUUID", "NewV4", "NewV7"} {
			all[path+"."+name] = withNoError(generate)
		}
		all[path+".NewString"] = func(c *interp.Call) interp.Value { return spell(generate(c)) }
		all[path+".Must"] = func(c *interp.Call) interp.Value {
			if !interp.IsNil(c.Arg(1)) {
				c.Panic(c.Arg(1).(interp.Iface))
			}
			return c.Args[0]
		}
		all["("+path+".UUID).String"] = func(c *interp.Call) interp.Value { return c.Computed(spell(c.Arg(0))) }
	}
}
