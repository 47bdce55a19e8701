package rule

import (
	"context"
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/grundy/grundy/internal/game"
)

// A lookahead saves trips to the child, each of which costs as much as twenty
// small calls. Tables and most searches ask about neighbouring states one after
// another, so while that is seen to pay, it asks about a whole row at once.
//
// A rule is a pure function, so this changes no answer. A guess that fails is
// forgotten, and asked again alone if it is ever needed.
type lookahead struct {
	child         *child
	off           bool              // the rule prints, or a guess has killed the child
	recent, older map[string][]byte // replies by request
	size          int               // of recent, in bytes
	rows          [askStart + 1]row
}

// A row is the last run of guesses for one kind of request.
type row struct {
	last          game.Part // the state that it was around
	width         int64
	guessed, hits int
}

const (
	widestRow   = 512
	stepsForRow = 100_000
	cacheSize   = 2 << 20
)

func (l *lookahead) answer(ctx context.Context, request []byte) ([]byte, error) {
	rest := reader(request)
	ask, steps := byte(rest.count()), rest.count()
	if l.off || ask == askDescription || steps != unlimited {
		return l.child.answer(ctx, frameRequest, request)
	}
	if reply := l.recall(request); reply != nil {
		l.rows[ask].hits++
		return reply, nil
	}
	if guesses := l.neighbours(ask, rest.part()); len(guesses) > 1 {
		var batch []byte
		for _, guess := range guesses {
			batch = appendBytes(batch, guess)
		}
		data, err := l.child.answer(ctx, frameGuesses, batch)
		if err != nil && ctx.Err() != nil {
			return nil, err
		}
		l.off = err != nil
		for replies, i := reader(data), 0; len(replies) > 0; i++ {
			l.remember(guesses[i], replies.bytes())
			l.rows[ask].guessed++
		}
		if reply := l.recall(request); reply != nil {
			return reply, nil
		}
	}
	reply, err := l.child.answer(ctx, frameRequest, request)
	l.remember(request, reply) // the search comes back to most states
	return reply, err
}

// neighbours returns the request for p, and for the states beside it that are worth a guess.
func (l *lookahead) neighbours(ask byte, p game.Part) [][]byte {
	r, end := &l.rows[ask], len(p)-1
	if end < 0 || p[end].BitLen() > 62 || len(appendPart(nil, p)) > 64 {
		return nil
	}
	n := p[end].Int64()
	near := len(r.last) == len(p) && r.last[:end].Compare(p[:end]) == 0 && max(n-r.last[end].Int64(), r.last[end].Int64()-n) <= 2*r.width+16
	if width := max(r.width/2, 1); near && 3*r.hits >= r.guessed {
		*r = row{last: p, width: min(2*r.width, widestRow)}
	} else {
		*r = row{last: p, width: width}
	}
	var guesses [][]byte
	beside := slices.Clone(p)
	for offset := range r.width {
		beside[end] = big.NewInt(n ^ offset) // the aligned row, nearest first
		if guess := newRequest(ask, beside, unlimited); l.recall(guess) == nil {
			guesses = append(guesses, guess)
		}
	}
	return guesses
}

func (l *lookahead) recall(request []byte) []byte {
	if reply, ok := l.recent[string(request)]; ok {
		return reply
	}
	return l.older[string(request)]
}

func (l *lookahead) remember(request, reply []byte) {
	const entrySize = 64
	size := entrySize + len(request) + len(reply)
	if len(reply) == 0 || size > cacheSize {
		return
	}
	if l.size += size; l.recent == nil || l.size > cacheSize {
		l.recent, l.older, l.size = map[string][]byte{}, l.recent, size
	}
	l.recent[string(request)] = slices.Clone(reply)
}

// guess answers a batch of requests until its steps are used, with nothing for one that fails.
func (in *interpreter) guess(batch reader) (replies []byte) {
	for left := uint64(stepsForRow); len(batch) > 0 && len(replies) < cacheSize/4; {
		request := batch.bytes()
		// The request is its kind, the byte for no limit, and its part.
		reply, _ := in.answer(context.Background(), append(binary.AppendUvarint(request[:1:1], left), request[2:]...))
		replies = appendBytes(replies, reply)
		if spent := max(in.spent, 16); spent < left {
			left -= spent
		} else {
			break
		}
	}
	return replies
}
