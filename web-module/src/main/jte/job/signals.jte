@import io.waybill.*
@import io.waybill.web.job.JobWorkflow
@import io.waybill.web.page.*
@param PageContext pageContext
@param JobRecord job
@param JobWorkflow workflow
@param boolean showAll
!{var signals = JobWorkflow.selectRows(workflow.signals(), showAll); var viewer = pageContext.getCaller();}
@if(!signals.isEmpty())
  <section class="card" aria-label="Signals">
    @template.job.rowsHeading(title = "Signals", job = job, shownCount = signals.size(), totalCount = workflow.signals().size())
    <ol class="timeline">
      @for(SignalRecord signal : signals)
        !{String excerpt = JobWorkflow.formatExcerpt(signal.body());}
        <li class="dot waiting">
          <p><b>${signal.name()}</b> from ${signal.sender()}</p>
          @template.page.time(at = signal.sentAt(), relative = true)
          @if(!excerpt.isEmpty())<code class="excerpt wide">${excerpt}</code>@endif
        </li>
      @endfor
    </ol>
  </section>
@endif
@if(!job.state().isFinished() && (viewer.hasRight(Right.OPERATE, job.queue()) || viewer.hasRight(Right.SEND, job.queue())))
  @if(workflow.findAwaitedSignal().isEmpty())
    <details class="card signal">
      <summary>Send a signal</summary>
      @template.job.signalForm(job = job, form = workflow.createSignalForm())
    </details>
  @else
    <section class="card">
      <div class="bar"><h2>Send a signal</h2></div>
      @template.job.signalForm(job = job, form = workflow.createSignalForm())
    </section>
  @endif
@endif
