@import io.waybill.*
@import io.waybill.server.monitoring.health.HealthChecker
@import io.waybill.web.overview.Overview
@import io.waybill.web.page.*
@import java.util.List
@param PageContext pageContext
@param List<String> warnings
@param Overview overview = null
@template.page.layout(pageContext = pageContext, title = "Overview", section = "overview", content = @`
  <div class="title"><h1>Overview</h1></div>
  @template.page.live(url = PageUrls.ROOT, content = @`
    @for(String warning : warnings)
      <p class="banner bad">
        @if(warning.endsWith(HealthChecker.PARKED_EVENTS_ADVICE) && pageContext.getCaller().isAdministrator())
          ${warning.replace(HealthChecker.PARKED_EVENTS_ADVICE, "")}<a href="/waybill/parked-events">Replay or discard them</a>
        @else
          ${warning}
        @endif
      </p>
    @endfor
    @if(overview != null)
      @for(QueueRecord queue : overview.queues())
        @template.queue.warnings(queue = queue)
      @endfor
      <nav class="tiles" aria-label="Jobs by state">
        @for(JobState state : JobState.values())
          <a class="card" href="${PageUrls.buildUrl("jobs", "state", state.toString())}"><span class="dot ${state.toString()}">${DisplayFormat.formatHeading(state.toString())}</span><b>${DisplayFormat.formatNumber(overview.countJobs(state))}</b></a>
        @endfor
      </nav>
    @endif
    <%-- The charts refresh themselves. --%>
    <div id="charts" hx-preserve>@template.overview.charts()</div>
    @if(overview != null)
      <section class="card">
        @if(overview.queues().isEmpty() && !pageContext.getCaller().hasRightOnAny(Right.ADMINISTER))
          <div class="empty"><h2>No queue for you to view</h2><p>An administrator can give you rights. Any jobs that you have sent are under <a href="/waybill/jobs">Jobs</a>.</p></div>
        @elseif(overview.queues().isEmpty())
          <div class="empty"><h2>No queues yet</h2><p><a href="/waybill/queues">Create a queue</a>, or deploy a worker that names one.</p></div>
        @else
          <div class="bar"><h2>Queues and subscriptions</h2></div>
          @template.queue.table(queues = overview.queues(), drainTimes = overview.estimateDrainTimes())
        @endif
      </section>
    @endif
  `)
`)
