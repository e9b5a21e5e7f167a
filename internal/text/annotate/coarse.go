package annotate

import (
	"slices"
	"sync"

	"limeric/internal/nn/kernel"
)

// Coarse returns an annotator with the same weights whose large layers read activations of
// seven bits and not eight. It is faster and as accurate, but now and then differs.
func (a *Annotator) Coarse() *Annotator { return a.coarse() }

func (n *network) coarsen() *network {
	c := *n
	c.halved, c.LSTMs, c.starts = true, slices.Clone(n.LSTMs), make([][]float32, len(n.LSTMs))
	halve := func(l *Linear, also []float32) {
		matrix, offset := l.Halved()
		for o := range offset {
			offset[o] += l.Bias[o]
			if also != nil {
				offset[o] += also[o]
			}
		}
		*l = Linear{matrix, offset}
	}
	for i := range c.LSTMs {
		// The recurrent map's offset joins the input's bias, so the first step, which has
		// nothing to recur on, takes it off again.
		l := &c.LSTMs[i]
		l.Recurrent, c.starts[i] = l.Recurrent.Halved()
		halve(&l.Input, c.starts[i])
		for o, offset := range c.starts[i] {
			c.starts[i][o] = -offset
		}
	}
	if halve(&c.Output, nil); c.Coreference {
		halve(&c.Mentions, nil)
	}
	c.mentionMaps = sync.OnceValue(c.splitMentions)
	return &c
}

// read returns activations as the large layers take them, in room if they must change.
func (n *network) read(room *[]int8, activations []int8) []int8 {
	if !n.halved {
		return activations
	}
	*room = kernel.Resize(*room, len(activations))
	kernel.Halve(*room, activations)
	return *room
}

// readInto is read for activations that must be copied in any case.
func (n *network) readInto(dst, activations []int8) {
	if n.halved {
		kernel.Halve(dst, activations)
	} else {
		copy(dst, activations)
	}
}
