package whole

// A compiler takes seconds to start, so the resized copies are first built and run together, as a batch.
// A batch is run loosely, with no sanitizer. So what it prints may acquit, and a copy is built alone before it convicts.

import (
	"context"
	"slices"

	"example.com/queens/internal/judge/lang"
	"example.com/queens/internal/judge/verdict"
)

// preview fills in the runs of these texts. If they make no batch, it leaves them to be built one by one.
func (p *Program) preview(ctx context.Context, texts []string) error {
	_, arguments, input := p.Put(p.text, p.FixedSize)
	texts = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(texts))), func(text string) bool {
		return p.runs[runKey(text, arguments, input)] != nil
	})
	if s := p.task.Source; len(texts) == 0 || !s.Language.IsCompiled() || len(s.Neighbours) > 0 {
		return nil
	}
	texts = slices.Insert(texts, 0, p.text)
	batch, err := p.built.Batch(ctx, texts)
	if err != nil {
		return ctx.Err()
	}
	replies, err := batch.Try(ctx, batch.Copies, lang.Trial{Arguments: arguments, Input: input, Patience: p.task.Limits.Time / verdict.EvidenceShare})
	if err != nil {
		return ctx.Err()
	}
	for number, text := range texts[1:] {
		e := &lang.Execution{IsLoose: true}
		switch at := slices.Index(batch.Copies, number+1); {
		case at < 0:
			e.Fault = &verdict.Fault{Kind: verdict.FaultCompile}
		case replies[at].IsCut:
			continue
		default:
			e.Stdout, e.Took = replies[at].Printed, replies[at].Took
		}
		p.runs[runKey(text, arguments, input)] = e
	}
	return nil
}

// askResized asks again, of a copy that is built alone, if a loose run would convict.
func (p *Program) askResized(ctx context.Context, n int, h *verdict.Series) (*verdict.Outcome, error) {
	o, err := p.ask(ctx, question{n: n}, h)
	key := runKey(p.Put(p.text, n))
	isLoose := p.runs[key] != nil && p.runs[key].IsLoose
	wouldConvict := err == nil && p.convicts && isWrongSearch(o) && !p.failed
	if isLoose && wouldConvict {
		delete(p.runs, key)
		return p.ask(ctx, question{n: n}, h)
	}
	return o, err
}
