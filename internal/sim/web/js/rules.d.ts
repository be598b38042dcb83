// The fields of model.WebRules, which describes each.
interface Rules {
  readonly fetchHasOrigin: boolean;
  readonly fetchForwardsItsPromise: boolean;
  readonly abortReactionsAreListeners: boolean;
  readonly listenerRejectionIsError: boolean;
  readonly dispatchEndsAfterOneListener: boolean;
  readonly dispatchReachesAddedListeners: boolean;
  readonly eventsStayStopped: boolean;
  readonly removalIgnoresCaptureFlag: boolean;
  readonly handlersCancelByReturning: boolean;
  readonly clearedHandlerKeepsItsPlace: boolean;
  readonly domExceptionTakesOptions: boolean;
}
