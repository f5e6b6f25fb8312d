package library

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"hash/crc32"
	"hash/fnv"
	"html"
	"math"
	"math/bits"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

func addScalars(all models) {
	all.addPure(
		strconv.AppendBool, strconv.AppendFloat, strconv.AppendInt, strconv.AppendQuote, strconv.AppendUint,
		strconv.Atoi, strconv.FormatBool, strconv.FormatFloat, strconv.FormatInt, strconv.FormatUint,
		strconv.IsPrint, strconv.Itoa, strconv.ParseBool, strconv.ParseFloat, strconv.ParseInt, strconv.ParseUint,
		strconv.Quote, strconv.QuoteRune, strconv.QuoteToASCII, strconv.QuotedPrefix, strconv.Unquote,
		strconv.UnquoteChar,

		unicode.In, unicode.Is, unicode.IsControl, unicode.IsDigit, unicode.IsGraphic, unicode.IsLetter,
		unicode.IsLower, unicode.IsMark, unicode.IsNumber, unicode.IsPrint, unicode.IsPunct, unicode.IsSpace,
		unicode.IsSymbol, unicode.IsTitle, unicode.IsUpper, unicode.SimpleFold, unicode.ToLower, unicode.ToTitle,
		unicode.ToUpper,

		utf8.AppendRune, utf8.DecodeLastRune, utf8.DecodeLastRuneInString, utf8.DecodeRune, utf8.DecodeRuneInString,
		utf8.EncodeRune, utf8.FullRune, utf8.FullRuneInString, utf8.RuneCount, utf8.RuneCountInString, utf8.RuneLen,
		utf8.RuneStart, utf8.Valid, utf8.ValidRune, utf8.ValidString,
		utf16.Decode, utf16.DecodeRune, utf16.Encode, utf16.EncodeRune, utf16.IsSurrogate,

		math.Abs, math.Ceil, math.Copysign, math.Exp, math.Float32bits, math.Float32frombits, math.Float64bits,
		math.Float64frombits, math.Floor, math.Inf, math.IsInf, math.IsNaN, math.Log, math.Log10, math.Log2,
		math.Max, math.Min, math.Mod, math.Modf, math.NaN, math.Pow, math.Pow10, math.Round, math.RoundToEven,
		math.Signbit, math.Sqrt, math.Trunc,
		bits.Len, bits.Len64, bits.OnesCount, bits.OnesCount64, bits.TrailingZeros, bits.TrailingZeros64,
	)
	all.charge(argument(2), "strconv.FormatFloat")
	all.charge(argument(3), "strconv.AppendFloat")
}

func addCodecs(all models) {
	all.addPure(
		(*base64.Encoding).AppendEncode, (*base64.Encoding).Decode, (*base64.Encoding).DecodeString,
		(*base64.Encoding).DecodedLen, (*base64.Encoding).Encode, (*base64.Encoding).EncodeToString,
		(*base64.Encoding).EncodedLen, base64.Encoding.WithPadding,
		hex.AppendEncode, hex.Decode, hex.DecodeString, hex.DecodedLen, hex.Encode, hex.EncodeToString, hex.EncodedLen,
		html.EscapeString, html.UnescapeString,
		md5.Sum, sha1.Sum, sha256.Sum224, sha256.Sum256, sha512.Sum512, crc32.ChecksumIEEE,
	)
	order := binary.BigEndian
	all.addUnder("(encoding/binary.bigEndian).", models{
		"Uint16": bound(order.Uint16), "Uint32": bound(order.Uint32), "Uint64": bound(order.Uint64),
	})
	addHashes(all, md5.New, sha1.New, sha256.New, sha512.New)
	addHashes(all, fnv.New32, fnv.New32a, crc32.NewIEEE)
	addHashes(all, fnv.New64, fnv.New64a)
}

func addHashes[H hash.Hash](all models, constructors ...func() H) {
	for _, create := range constructors {
		all[hostName(create)] = func(c *interp.Call) interp.Value {
			var h hash.Hash = create()
			methods := models{
				"Write": bound(h.Write), "Sum": bound(h.Sum), "Reset": bound(h.Reset),
				"Size": bound(h.Size), "BlockSize": bound(h.BlockSize),
			}
			switch h := h.(type) {
			case hash.Hash32:
				methods["Sum32"] = bound(h.Sum32)
			case hash.Hash64:
				methods["Sum64"] = bound(h.Sum64)
			}
			return newObject(c.Name, nil, methods)
		}
	}
}
