@import io.waybill.*
@import io.waybill.web.job.JobWorkflow
@import io.waybill.web.page.*
@param PageContext pageContext
@param JobRecord job
@param JobWorkflow workflow
@param boolean showAll
!{var steps = workflow.listNamedSteps(); var shownSteps = JobWorkflow.selectRows(steps, showAll);}
!{boolean restartable = job.state().isFinished() && pageContext.getCaller().hasRight(Right.OPERATE, job.queue());}
@if(!steps.isEmpty())
  <section class="card" aria-label="Steps">
    @template.job.rowsHeading(title = "Steps", job = job, shownCount = shownSteps.size(), totalCount = steps.size())
    <ol class="timeline steps">
      @for(StepRecord step : shownSteps)
        !{String excerpt = JobWorkflow.formatExcerpt(step.result());}
        <li class="dot ${JobWorkflow.getStateClass(step)}">
          <p>
            <b>${step.name()}</b> <span class="badge">${step.state().toString()}</span>
            <span class="quiet">${step.kind() == StepRecord.Kind.RUN ? "" : step.kind().toString()}${step.kind() != StepRecord.Kind.RUN && step.duration() != null ? " · " : ""}${step.duration() == null ? "" : DisplayFormat.formatDuration(step.duration())}</span>
          </p>
          @template.page.time(at = step.startedAt())
          @if(step.state() == StepRecord.State.WAITING && step.dueAt() != null)
            <p class="quiet wide">${step.kind() == StepRecord.Kind.SLEEP ? "Ends" : "Times out"} @template.page.time(at = step.dueAt(), relative = true)</p>
          @endif
          @if(!excerpt.isEmpty())<code class="excerpt wide">${excerpt}</code>@endif
          @if(step.error() != null)<p class="error wide">${step.error()}${step.caught() ? " (caught by the worker)" : ""}</p>@endif
          @if(restartable || step.job() != null)
            <p class="row wide links">
              @if(step.job() != null)<a href="${PageUrls.buildJobUrl(step.job())}">Awaited job</a>@endif
              @if(restartable)<a href="${PageUrls.buildUrl("jobs/" + job.id() + "/restart", "step", step.name())}">Restart from here</a>@endif
            </p>
          @endif
        </li>
      @endfor
    </ol>
  </section>
@endif
