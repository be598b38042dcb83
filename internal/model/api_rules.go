package model

// APIRules are the details of APIs in which runtimes differ. The simulator's JavaScript reads them,
// and the LoopRules, as host.rules.
type APIRules struct {
	// Release is the version that the runtime reports, and the other two those of its parts.
	Release, V8Release, LibuvRelease string

	// ErrorsDescribeArguments ends the error for a wrong argument with its value, and not only its type.
	ErrorsDescribeArguments bool
	// BadCallbackHasOwnCode makes that error ERR_INVALID_CALLBACK where a callback was due.
	BadCallbackHasOwnCode bool

	// EmittersCaptureRejections gives an EventEmitter the option captureRejections.
	EmittersCaptureRejections bool
	// LeakWarningNamesEmitter adds the emitter's class and limit to the warning of too many listeners.
	LeakWarningNamesEmitter bool
	// ListenerCountFilters lets listenerCount count only one function.
	ListenerCountFilters bool
	// EventsOnceIsAsync makes events.once an async function, which settles two microtasks later.
	EventsOnceIsAsync bool
	// StreamsDestroyThemselves is the life cycle that the stream model follows. Without it, streams are refused.
	StreamsDestroyThemselves bool

	// FileChunk is how many bytes readFile moves in one system call, and PromiseFileChunk is the same
	// for both readFile and writeFile of fs.promises.
	FileChunk, PromiseFileChunk int
	// PromiseReadRunsDry makes fs.promises.readFile go on until a read gives nothing, though it knows the size.
	PromiseReadRunsDry bool
	// PromiseErrorsHaveFrames gives the system errors of fs.promises a stack.
	PromiseErrorsHaveFrames bool
	// WriteFileTakesAnyValue turns data of another type into a string, and does not throw.
	WriteFileTakesAnyValue bool
	// MkdirReportsFirstFolder gives a recursive mkdir a result.
	MkdirReportsFirstFolder bool
	// RemovesTrees gives fs.promises rm, and rmdir the option recursive.
	RemovesTrees bool
	// DirentHasParentPath gives a directory's entries that property.
	DirentHasParentPath bool

	// MaxBufferLength is buffer.kMaxLength.
	MaxBufferLength int64
	// BufferCountsHiddenBytes says how much of a long Buffer is not printed.
	BufferCountsHiddenBytes bool
	// NoRandomBytesCallBackAtOnce answers crypto.randomBytes(0, callback) without the thread pool.
	NoRandomBytesCallBackAtOnce bool
	// PathFormatAddsDot puts a dot before an extension that has none.
	PathFormatAddsDot bool
	// SleepChecksDelay makes the promise form of setTimeout reject a delay that is no number.
	SleepChecksDelay bool
}

var (
	chromiumAPIs = APIRules{Release: "156"}
	node24APIs   = APIRules{
		Release: "24.16.0", V8Release: "13.6.233.17", LibuvRelease: "1.52.1",
		ErrorsDescribeArguments:   true,
		EmittersCaptureRejections: true, LeakWarningNamesEmitter: true, ListenerCountFilters: true, EventsOnceIsAsync: true,
		StreamsDestroyThemselves: true,
		FileChunk:                512 << 10, PromiseFileChunk: 512 << 10, PromiseErrorsHaveFrames: true,
		MkdirReportsFirstFolder: true, RemovesTrees: true, DirentHasParentPath: true,
		MaxBufferLength: 1<<53 - 1, BufferCountsHiddenBytes: true,
		NoRandomBytesCallBackAtOnce: true, PathFormatAddsDot: true, SleepChecksDelay: true,
	}
	node10APIs = APIRules{
		Release: "10.22.0", V8Release: "6.8.275.32", LibuvRelease: "1.39.0",
		BadCallbackHasOwnCode: true,
		FileChunk:             8 << 10, PromiseFileChunk: 16 << 10, PromiseReadRunsDry: true, WriteFileTakesAnyValue: true,
		MaxBufferLength: 1<<31 - 1,
	}
)
