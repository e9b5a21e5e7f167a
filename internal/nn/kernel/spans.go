package kernel

import "math"

// span is the number of halved inputs whose products AVX2 adds in 16 bits, where it can tell that they fit.
// Each output has two such lanes, which take the inputs in pairs by turns.
const span = 64

// spans is what a halved matrix needs for that.
//
// A halved activation is 64 + d, and most d are small. A lane starts at -64 times the sum of its weights, so
// however it wraps on the way it ends at the dot product of d and the weights, if that fits. By the
// Cauchy-Schwarz inequality it does where the two sums of squares multiply to at most the square of the greatest
// int16. A vector's energy is the greatest sum of the squares of d in any of its lanes.
type spans struct {
	// limits has the greatest energy that is safe in each block.
	limits []uint16
	// starts has the lanes of each span of each block, and centres what those take from each output.
	starts  []int16
	centres []int32
}

// unknownEnergy is above every limit.
const unknownEnergy = math.MaxUint16

func newSpans(weights []int8, in int) spans {
	out := len(weights) / in
	s := spans{make([]uint16, out/Block), make([]int16, 2*out*(in/span)), make([]int32, out)}
	if in%span != 0 {
		return s
	}
	starts := s.starts
	for block := range s.limits {
		greatest := 1
		for first := 0; first < in; first += span {
			own := (*[span * Block]int8)(weights[(block*in+first)*Block:])
			for lane := range 2 * Block {
				sum, squares := 0, 0
				for at := 2 * lane; at < len(own)-1; at += 4 * Block {
					a, b := int(own[at]), int(own[at+1])
					sum, squares = sum+a+b, squares+a*a+b*b
				}
				starts[lane], greatest = int16(-64*sum), max(greatest, squares)
				s.centres[block*Block+lane/2] += int32(64 * sum)
			}
			starts = starts[2*Block:]
		}
		s.limits[block] = uint16(min(math.MaxInt16*math.MaxInt16/greatest, unknownEnergy-1))
	}
	return s
}

// blocks is Matrix.Blocks.
func (s *spans) blocks(first, end, in int) spans {
	if s.limits == nil {
		return spans{}
	}
	lanes := 2 * (in / span)
	return spans{s.limits[first/Block : end/Block], s.starts[first*lanes : end*lanes], s.centres[first:end]}
}
