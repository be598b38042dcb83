package engine

import (
	"loop-lsp/internal/trace"
)

// Event records that the run is passing a site, if the request asks for sites. The engine records
// logs, resumptions and the entries of callbacks by itself.
func (record *Record) Event(site trace.Site, subject string) {
	realm, order := record.realm, &record.outcome.Order
	if !realm.Request.Sites {
		return
	}
	if len(order.Events) == trace.MaxEvents {
		order.EventsCut = true
		return
	}
	event := trace.SiteEvent{Site: site, Subject: subject, Time: Milliseconds(realm.Clock.Now()), Logs: len(order.Logs)}
	if job := realm.Jobs.current; job != nil {
		event.Job, event.Queue = job.id, job.Queue
	}
	order.Events = append(order.Events, event)
	// The other kinds have a step already.
	if site.Kind == trace.OutsideCallSite || site.Kind == trace.WriteSite || site.Kind == trace.ReturnSite {
		if step := record.step(trace.Passed, realm.Jobs.current); step != nil {
			step.Event, step.Span = len(order.Events)-1, site.Span
		}
	}
}

// Events returns those so far. The caller must not change them.
func (record *Record) Events() []trace.SiteEvent { return record.outcome.Order.Events }

// noteResumption sees a function going on after an await, which has no place in a library.
func (record *Record) noteResumption(await *Place) {
	if await != nil {
		if running := record.realm.Stretches.running(); running != nil && running.Resumes == nil {
			running.Resumes = await
		}
		record.Event(trace.Site{Kind: trace.ResumptionSite, Span: await.Span}, "")
	}
}

// noteEntry sees one of the user's functions being entered.
func (record *Record) noteEntry(mark int64) {
	realm := record.realm
	job := realm.Jobs.current
	if job == nil || job.Queue == trace.Script && job.API != trace.CallAPI {
		return
	}
	// Only the timeline tells apart the functions that a job calls one after another, as Node does listeners.
	if job.record != nil && (job.record.Callback.IsZero() || job.hasReturned || record.keepsSteps() && job.API != trace.AwaitAPI && job.API != trace.YieldAPI) {
		function := realm.Places.ofMark(mark)
		isFirst := job.called == nil || job.hasReturned
		// The first function that an event enters may have been called by the code of an on… attribute.
		isSurelyOutermost := isFirst && (job.Queue != trace.Event || !record.keepsSteps())
		if function != nil && (isSurelyOutermost || (isFirst || function != job.called) && realm.Places.isOutermost()) {
			record.noteCall(job, function)
		}
	}
	if realm.Request.Sites && job.Queue != trace.Script && !record.outcome.Order.EventsCut {
		if function := realm.Places.ofMark(mark); function != nil && realm.Places.isOutermost() {
			record.Event(trace.Site{Kind: trace.CallbackSite, Span: function.Span}, "")
		}
	}
}
