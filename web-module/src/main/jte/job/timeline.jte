@import io.waybill.*
@import io.waybill.web.page.DisplayFormat
@param JobRecord job
<section class="card">
  <div class="bar"><h2>Timeline</h2></div>
  <ol class="timeline">
    <li class="dot scheduled"><p><b>Sent</b> by ${job.submitter()}</p>@template.page.time(at = job.submittedAt())</li>
    !{JobRecord.AttemptRecord previous = null;}
    @for(var attempt : job.attempts())
      !{boolean resumed = previous != null && previous.run() == attempt.run() && previous.number() == attempt.number(); previous = attempt;}
      <li class="dot ${attempt.error() != null ? "failed" : "running"}">
        <p><b>Attempt ${attempt.number()}</b>${attempt.run() > 0 ? " of rerun " + attempt.run() : ""}${resumed ? " resumed" : ""} on ${attempt.node()}${attempt.duration() == null ? "" : ", " + DisplayFormat.formatDuration(attempt.duration())}</p>
        @template.page.time(at = attempt.startedAt())
        @if(attempt.error() != null && attempt.error().trace().isEmpty())
          <p class="error wide">${attempt.error().summary()}</p>
        @elseif(attempt.error() != null)
          <details class="wide"><summary class="error">${attempt.error().summary()}</summary><pre tabindex="0">${attempt.error().trace()}</pre></details>
        @endif
      </li>
    @endfor
    @if(job.state().isFinished())
      <li class="dot ${job.state().toString()}"><p><b>${DisplayFormat.formatHeading(job.state().toString())}</b></p>@template.page.time(at = job.finishedAt())</li>
    @elseif(job.dueAt() != null && (job.state() == JobState.SCHEDULED || job.state() == JobState.RETRYING))
      <li class="dot ${job.state().toString()}"><p><b>Due</b> @template.page.time(at = job.dueAt(), relative = true)</p>@template.page.time(at = job.dueAt())</li>
    @endif
  </ol>
</section>
@if(!job.log().isEmpty())
  <section class="card">
    <div class="bar"><h2>Log</h2></div>
    <dl class="facts log">
      @for(var line : job.log())
        <dt>@template.page.time(at = line.at())</dt><dd>${line.text()}</dd>
      @endfor
    </dl>
  </section>
@endif
