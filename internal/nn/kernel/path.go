package kernel

//go:generate go -C gen run . -set transformer -neon ../transformer_arm64 -out ../transformer_amd64.s -stubs ../transformer_amd64.go -pkg kernel

// path is the kernels for one kind of processor. They check nothing, and their portable
// forms say what they do.
type path struct {
	name string
	// level chooses the small networks' kernels, which are called by name so that their
	// arguments can stay on the stack. The rest are a transformer's.
	level    level
	project  func(dst []float32, x []uint8, grids []grid, weights []int8, terms []panelTerms, in, out int)
	multiply func(
		dst []float32, x, panels []int16, bias []float32, rows, depth, dstStride, xStride, panelStride int, scale float32,
	)
	quantize  func(dst []uint8, grids []grid, x, centre, gain, spare []float32)
	normalize func(x, residual, gain, bias []float32, share float32)
	softmax   func(dst []int16, scores []float32, width int)
	gelu      func(x []float32)
	shorten   func(dst []int16, x []float32)
	dot       func(a, b []int16) int32
	spread    func(keysSquare, valuesSquare *square, keys, values []int16, stride int)
}

// level is how much of a processor's instructions a path uses. Each architecture names its own.
type level int

const scalar level = 0

var portable = path{
	"portable", scalar, projectPortable, multiplyPortable, quantizePortable, normalizePortable, softmaxPortable,
	geluPortable, shortenPortable, dotPortable, spreadPortable,
}

var (
	paths  = append(vectorPaths(), portable)
	active = paths[0]
)

// Paths names the code that this processor can run, the fastest first.
func Paths() (names []string) {
	for _, p := range paths {
		names = append(names, p.name)
	}
	return names
}

// Use selects one of Paths until restore is called. It is for tests and benchmarks: no
// other goroutine may be in this package.
func Use(name string) (restore func()) {
	before := active
	for _, p := range paths {
		if p.name == name {
			active = p
			return func() { active = before }
		}
	}
	panic("kernel: no path " + name)
}

// require stands in for the bounds checks that vector code lacks.
func require(fits bool) {
	if !fits {
		panic("kernel: mismatched shapes")
	}
}
