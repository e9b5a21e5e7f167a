package optimize

import "math/rand/v2"

// Randomize draws v from a normal distribution around 0.
func Randomize(v []float32, deviation float64, rng *rand.Rand) {
	for i := range v {
		v[i] = float32(rng.NormFloat64() * deviation)
	}
}

// DropoutMask fills mask with zeros at the given chance, and elsewhere with the
// factor that keeps the mean at 1.
func DropoutMask(mask []float32, chance float32, rng *rand.Rand) {
	limit := uint64(chance * 256)
	factors := [2]float32{256 / float32(256-limit), 0}
	var random uint64
	for i := range mask {
		if i%8 == 0 {
			random = rng.Uint64()
		}
		mask[i] = factors[(random&0xff-limit)>>63]
		random >>= 8
	}
}
