package stdsamples

import (
	"bytes"
	"crypto/md5"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"hash/fnv"
	"io"
	"math"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

func searchText(input string) string {
	s := newScript(input)
	a, b, n := s.piece(), s.piece(), s.below(4)-1
	s.note(strings.Cut(input, a))
	s.note(strings.Split(input, a), strings.SplitN(input, a, n) == nil, strings.Fields(input), strings.Index(input, a))
	s.note(strings.Replace(input, a, b, n), strings.Repeat(a, n+1), strings.Trim(input, b), strings.ToUpper(input))
	s.note(strings.Join(strings.Split(input, a), b), strings.NewReplacer(a, b, b, "!").Replace(input))
	s.note(strings.TrimFunc(input, unicode.IsSpace), strings.Map(func(r rune) rune { return r - 'a' }, input))
	for part := range strings.SplitSeq(input, a) {
		if s.note(part); part == b {
			break
		}
	}
	s.note(slices.Collect(strings.Lines(input)), slices.Collect(bytes.FieldsSeq([]byte(input))))

	data := []byte(input)
	parts := bytes.Split(data, []byte(a))
	s.note(parts, bytes.Join(parts, []byte(b)), bytes.Join(nil, nil) == nil)
	s.note(bytes.TrimSpace(data) == nil, bytes.Runes(data))
	clear(bytes.TrimPrefix(data, []byte(a))) // the result shares the argument's memory
	s.note(data, parts)
	return s.String()
}

func buildText(input string) string {
	s := newScript(input)
	var first, second strings.Builder
	var list []strings.Builder
	s.shuffle(30,
		func() { s.note(first.WriteString(s.piece())) },
		func() { s.note(second.Write([]byte(s.piece()))) },
		func() { s.note(first.WriteRune(rune(s.below(400) - 5))) },
		func() { s.note(second.WriteByte(byte(s.below(256)))) },
		func() { second.Grow(s.below(4) - 1) },
		func() { second = first },
		func() { second = strings.Builder{} },
		first.Reset,
		func() { list = append(slices.Clip(list), strings.Builder{}) },
		func() { s.note(list[0].WriteString(input)) },
		func() { s.note(first.String(), second.String(), second.Len(), list[0].String()) },
	)
	return s.String() + first.String() + second.String()
}

func useBuffers(input string) string {
	s := newScript(input)
	buffer, reader := bytes.NewBufferString(input), strings.NewReader(input)
	var other bytes.Buffer
	var held []byte
	s.shuffle(40,
		func() { s.note(buffer.WriteString(s.piece())) },
		func() { s.note(other.Write([]byte(s.piece()))) },
		func() { s.note(buffer.ReadString(' ')) },
		func() { s.note(buffer.ReadRune()) },
		func() { s.note(buffer.UnreadByte(), buffer.Next(s.below(4))) },
		func() { s.note(buffer.WriteTo(&other)) },
		func() { s.note(other.ReadFrom(io.LimitReader(reader, 3))) },
		func() { buffer.Truncate(s.below(buffer.Len() + 1)) },
		func() { held = other.Bytes() },
		func() { copied := other; copied.WriteString("lost") },
		other.Reset,
		func() { s.note(reader.Seek(int64(s.below(9)-2), s.below(3))) },
		func() { s.note(reader.ReadByte()) },
		func() { s.note(buffer, other.String(), reader.Len(), held, (*bytes.Buffer)(nil).String()) },
	)
	return s.String()
}

func convertText(input string) string {
	s := newScript(input)
	number, err := strconv.ParseInt(s.piece(), 10, 8)
	s.note(number, err, errors.Is(err, strconv.ErrSyntax), errors.Is(err, strconv.ErrRange))
	s.note(strconv.ParseFloat(s.piece(), 64))
	s.note(strconv.Unquote(`"` + input + `"`))
	s.note(strconv.FormatUint(s.wide(), 2+s.below(35)))
	s.note(strconv.FormatFloat(math.Sqrt(float64(s.wide())), 'f', s.below(5), 64))
	s.note(utf8.DecodeLastRuneInString(input))
	s.note(utf8.ValidString(s.piece()), unicode.Is(unicode.Han, rune(s.below(40000))))
	s.note(math.Float32bits(float32(s.wide())))

	encoded := base64.RawURLEncoding.EncodeToString([]byte(input))
	s.note(base64.StdEncoding.DecodeString(encoded))
	s.note(hex.DecodeString(s.piece()))
	long, short := sha256.New(), fnv.New64a()
	s.note(io.WriteString(io.MultiWriter(long, short), input))
	s.note(encoded, long.Sum([]byte("x")), short.Sum64(), md5.Sum([]byte(input)))
	return s.String()
}

var word = regexp.MustCompile(`(?P<head>\w)(\w*)|\s{2,}`)

func matchText(input string) string {
	s := newScript(input)
	s.note(word.FindAllStringSubmatch(input, s.below(4)-1), word.FindStringIndex(input) == nil, word.SubexpNames())
	s.note(word.ReplaceAllString(input, "$2${head}"), word.ReplaceAllStringFunc(input, strings.ToUpper))
	pattern, err := regexp.Compile(s.piece())
	if s.note(err); err == nil {
		s.note(pattern, pattern.Split(input, -1), pattern.Find([]byte(input)))
	}
	return s.String()
}

func useAddresses(input string) string {
	s := newScript(input)
	header, query := http.Header{}, url.Values{}
	s.shuffle(20,
		func() { header.Add(s.piece(), s.piece()); query.Add(s.piece(), s.piece()) },
		func() { header.Set(s.piece(), s.piece()); query.Set(s.piece(), s.piece()) },
		func() { header.Del(s.piece()); query.Del(s.piece()) },
		func() { s.note(header.Get(s.piece()), header.Values(s.piece()), header.Clone(), query.Has(s.piece())) },
	)
	address, err := url.Parse("https://user@example.com/" + url.PathEscape(s.piece()) + "?" + query.Encode())
	if s.note(err); err == nil {
		address.Path = path.Join(address.Path, input)
		s.note(address, address.Query(), address.Hostname(), address.JoinPath(s.piece()))
	}
	return s.String()
}

func useTimes(input string) string {
	s := newScript(input)
	var zero time.Time
	moment, gap := time.Unix(int64(s.below(1<<30)), int64(s.below(1000))).UTC(), time.Duration(s.below(1<<30))
	later := moment.Add(gap)
	s.note(moment, gap, later.Format(time.RFC3339Nano), later.Sub(moment), later.UnixMilli(), later.Month())
	s.note(zero.IsZero(), zero.Before(moment), moment.Equal(later.Add(-gap)), struct{ At time.Time }{zero}, gap.Seconds())
	s.note(time.Parse(time.DateOnly, "2024-0"+s.piece()+"-01"))
	s.note(time.ParseDuration(s.piece() + "s"))
	s.note(later.In(time.FixedZone("east", 3600)), later.In(time.UTC).Weekday())
	return s.String()
}
