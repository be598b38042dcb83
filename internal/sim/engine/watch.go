package engine

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/dop251/goja"

	"loop-lsp/internal/project"
	"loop-lsp/internal/trace"
)

// Experiment makes a run that is evidence and no order: it is watched, and may do what no machine would.
type Experiment struct {
	// WatchesTests has the program compiled again, so that it reports what it compares and branches on.
	WatchesTests bool
	// DateShift moves the day on which the program starts.
	DateShift time.Duration
	// Variant selects what the simulator invents. Zero gives the usual values, and there are Variants more.
	Variant int
	// Flipped holds the tests that give the opposite answer the first time.
	Flipped []int64
	// Lateness says, from 0 to 1, how late each task comes, by its identity. For a timer, 1 is TimerLateness.
	Lateness      func(identity uint64) float64
	TimerLateness time.Duration
}

// Variants is the number of other sets of invented values.
const Variants = 3

// TestKind says what a watched test does with its value.
type TestKind int64

// The kinds of test.
const (
	// TruthTest goes by whether the value is truthy, and NullishTest by whether it is null or undefined.
	TruthTest TestKind = iota
	NullishTest
	// ManyWayTest is a switch, or a search that gives a position.
	ManyWayTest
)

// Test sums up what one place in the code compared or branched on during a run.
type Test struct {
	// Operands and Answers are hashes of all its passages.
	Operands, Answers uint64
	// Logs counts the logs before the first.
	Logs, Passages int
	CanFlip        bool
}

// Conduct is what a watched run decided and did, without the data that it only passed along.
type Conduct struct {
	Tests map[int64]*Test
	// ByJob is a hash of what each job did, whatever their order. InTurn is one of what was done in
	// turn, whichever job did it, and leaves out how long the timers were.
	ByJob, InTurn uint64
	// Delays gives the length of each timer, by the identity of its job.
	Delays map[uint64]time.Duration
	// IsPartial is set when a package ran, whose tests are not watched.
	IsPartial bool
}

// Watch follows the run of an Experiment. In any other it does nothing.
type Watch struct {
	realm *Realm
	*Experiment
	conduct Conduct
}

func newWatch(experiment *Experiment) Watch {
	if experiment == nil {
		return Watch{}
	}
	return Watch{Experiment: experiment, conduct: Conduct{Tests: map[int64]*Test{}, Delays: map[uint64]time.Duration{}}}
}

// watches reports whether a source is to report its tests.
func (watch *Watch) watches(source Source) bool {
	if watch.Experiment == nil || !watch.WatchesTests {
		return false
	}
	isInstalled := project.IsInstalled(source.Path)
	watch.conduct.IsPartial = watch.conduct.IsPartial || isInstalled
	return !isInstalled
}

// newRandomSource gives Math.random its numbers: in the first two variants nearly 0 and nearly 1.
// Those still differ from call to call, since a program may draw until it has a new one.
func (watch *Watch) newRandomSource() func() float64 {
	const sliver, extremeDraws = 1e-6, 200
	variant := watch.ValueVariant()
	random, draws := rand.New(rand.NewPCG(uint64(variant+1), 2)), 0
	return func() float64 {
		draws++
		switch number := random.Float64(); {
		case variant == 1 && draws <= extremeDraws:
			return number * sliver
		case variant == 2 && draws <= extremeDraws:
			return 1 - sliver + number*sliver
		default:
			return number
		}
	}
}

// anyAnswer is the body of a response in the first variant. It parses as a value that has every member.
const anyAnswer = `{"any":"answer"}`

// ValueVariant selects the values that the simulator invents in this run.
func (watch *Watch) ValueVariant() int {
	if watch.Experiment == nil {
		return 0
	}
	return watch.Variant
}

func (watch *Watch) note(value uint64) {
	watch.conduct.InTurn = mix(watch.conduct.InTurn, value)
	if job := watch.realm.Jobs.current; job != nil {
		job.conduct = mix(job.conduct+1, value)
		watch.conduct.ByJob += mix(job.identity, job.conduct)
	}
}

func (watch *Watch) noteLog(call trace.Span) {
	if watch.Experiment != nil {
		watch.note(mix(hashText(call.File), uint64(call.Start.Line)<<24+uint64(call.Start.Column)))
	}
}

func (watch *Watch) noteWait(job *Job, wait Wait) {
	if watch.Experiment != nil {
		watch.conduct.ByJob += mix(job.identity, uint64(job.delay))
		if watch.conduct.InTurn = mix(watch.conduct.InTurn, 1); job.Queue == trace.Timer {
			watch.conduct.Delays[job.identity] = wait.Least
		}
	}
}

func (watch *Watch) testAt(site int64) *Test {
	test := watch.conduct.Tests[site]
	if test == nil {
		test = &Test{Logs: watch.realm.Record.LogCount()}
		watch.conduct.Tests[site] = test
	}
	if running := watch.realm.Stretches.running(); running != nil {
		running.Decides = true
	}
	return test
}

// operand is OperandHook.
func (watch *Watch) operand(call goja.FunctionCall) goja.Value {
	site, value := call.Argument(0).ToInteger(), call.Argument(1)
	test, hash := watch.testAt(site), hashValue(value, call.Argument(2).ToBoolean())
	test.Operands = mix(test.Operands+1, hash)
	watch.note(hash)
	return value
}

// test is TestHook.
func (watch *Watch) test(call goja.FunctionCall) goja.Value {
	site, value, kind := call.Argument(0).ToInteger(), call.Argument(1), TestKind(call.Argument(2).ToInteger())
	watch.operand(goja.FunctionCall{Arguments: call.Arguments[:2]})
	test, answer := watch.testAt(site), false
	switch test.Passages++; kind {
	case TruthTest:
		if answer, test.CanFlip = value.ToBoolean(), true; test.Passages == 1 && slices.Contains(watch.Flipped, site) {
			answer = !answer
			value = watch.realm.VM.ToValue(answer)
		}
	case NullishTest:
		answer = IsNullish(value)
	case ManyWayTest:
	}
	if test.Answers = mix(test.Answers, 1); answer {
		test.Answers++
	}
	return value
}

func hashText(text string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return hash.Sum64()
}

// hashValue tells objects apart only if they are searched, and then by their size and first items.
func hashValue(value goja.Value, isSearched bool) uint64 {
	const mostItems = 64
	object, isObject := value.(*goja.Object)
	switch {
	case !isObject && goja.IsString(value):
		return hashText(value.String()) + 1
	case !isObject:
		return hashText(value.String())
	case !isSearched:
		return 0
	case object.ClassName() != "Array":
		return hashValue(Get(object, "size"), false)
	}
	length := Get(object, "length").ToInteger()
	hash := uint64(length)
	for index := range min(length, mostItems) {
		hash = mix(hash, hashValue(Get(object, strconv.FormatInt(index, 10)), false))
	}
	return hash
}

// lateness is that of the job which was made last.
func (watch *Watch) lateness() float64 {
	if watch.Experiment == nil || watch.Lateness == nil {
		return 0
	}
	return watch.Lateness(watch.realm.Jobs.lastMade)
}

// choose takes the option whose job is least late.
func (watch *Watch) choose(others []Rivalry) (option int) {
	if watch.Lateness == nil || others[0].Second == nil {
		return 0
	}
	least := watch.Lateness(others[0].Second.identity)
	for index, other := range others {
		if other.First != nil && watch.Lateness(other.First.identity) < least {
			option, least = index+1, watch.Lateness(other.First.identity)
		}
	}
	return option
}
