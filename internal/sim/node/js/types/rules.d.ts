/** The fields of APIRules, which internal/model/api_rules.go explains. */
interface Rules {
  readonly title: string;
  readonly release: string;
  readonly v8Release: string;
  readonly libuvRelease: string;
  readonly errorsDescribeArguments: boolean;
  readonly badCallbackHasOwnCode: boolean;
  readonly emittersCaptureRejections: boolean;
  readonly leakWarningNamesEmitter: boolean;
  readonly listenerCountFilters: boolean;
  readonly eventsOnceIsAsync: boolean;
  readonly streamsDestroyThemselves: boolean;
  readonly fileChunk: number;
  readonly promiseFileChunk: number;
  readonly promiseReadRunsDry: boolean;
  readonly promiseErrorsHaveFrames: boolean;
  readonly writeFileTakesAnyValue: boolean;
  readonly mkdirReportsFirstFolder: boolean;
  readonly removesTrees: boolean;
  readonly direntHasParentPath: boolean;
  readonly maxBufferLength: number;
  readonly bufferCountsHiddenBytes: boolean;
  readonly noRandomBytesCallBackAtOnce: boolean;
  readonly pathFormatAddsDot: boolean;
  readonly sleepChecksDelay: boolean;
}
