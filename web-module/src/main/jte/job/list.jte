@import io.waybill.*
@import io.waybill.web.job.*
@import io.waybill.web.page.*
@import java.util.Set
@param PageContext pageContext
@param Form form
@param JobList list = null
!{String searchText = pageContext.getParameter("q"); String state = pageContext.getParameter("state"); String zone = pageContext.getParameter("zone");}
@template.page.layout(pageContext = pageContext, title = "Jobs", section = "jobs", content = @`
  <div class="title">
    <h1>Jobs</h1>
    @if(list != null)
      @if(pageContext.getCaller().hasRightOnAny(Right.OPERATE))
        <a class="button" href="${PageUrls.buildUrl("bulk", "q", searchText, "state", state)}">Act on all matches</a>
      @endif
      <a class="button" href="${PageUrls.buildUrl("api/jobs/export", "q", searchText, "state", state, "zone", zone, "format", "csv")}">Export CSV</a>
      <a class="button" href="${PageUrls.buildUrl("api/jobs/export", "q", searchText, "state", state, "zone", zone, "format", "jsonl")}">JSON Lines</a>
    @endif
  </div>
  @if(list != null && !list.historyCurrent())
    <p class="banner warning">The history is behind. These counts and states do not include the latest changes.</p>
  @endif
  <form class="field" role="search" action="/waybill/jobs">
    <div class="row search">
      <input id="search" type="search" name="q" value="${searchText}" aria-label="Search the jobs" aria-describedby="about-search" aria-invalid="${list == null ? "true" : null}" placeholder="An id, correlation ID, label or order number" autocapitalize="off">
      <input type="hidden" name="state" value="${state}">
      <input type="hidden" name="zone">
      <button class="primary">Search</button>
    </div>
    <small id="about-search">
      @if(form.problem() != null)<strong class="error">${form.problem().detail()}</strong>@endif
      Narrow it with <code>queue:</code> <code>action:</code> <code>submitter:</code> <code>label:</code> <code>correlationId:</code> <code>property:name=value</code> <code>from:2h</code> <code>until:"2027-03-28 14:05"</code>
    </small>
  </form>
  @if(list != null)
    @template.page.live(url = pageContext.getUrl(), active = pageContext.getParameter("cursor").isEmpty(), content = @`
      <div class="beside">
        <nav class="states" aria-label="States">
          <a href="${PageUrls.buildUrl("jobs", "q", searchText, "zone", zone)}" aria-current="${list.query().states().isEmpty() ? "true" : null}">All <b>${list.formatCount(Set.of())}</b></a>
          @for(JobState jobState : JobState.values())
            <a class="dot ${jobState.toString()}" href="${PageUrls.buildUrl("jobs", "q", searchText, "state", jobState.toString(), "zone", zone)}" aria-current="${list.query().states().contains(jobState) ? "true" : null}">${DisplayFormat.formatHeading(jobState.toString())} <b>${list.formatCount(Set.of(jobState))}</b></a>
          @endfor
        </nav>
        <form class="card" method="post" action="/waybill/jobs">
          @if(list.page().items().isEmpty())
            <div class="empty">
              @if(list.page().next() != null)
                <h2>No match so far</h2>
                <p>Many jobs have this value, and none of the latest matches the rest of the search.</p>
                <a class="button" href="${PageUrls.buildUrl("jobs", "q", searchText, "state", state, "zone", zone, "cursor", list.page().next())}">Search further back</a>
              @elseif(searchText.isBlank() && state.isEmpty())
                <h2>No jobs yet</h2>
                <p>Every job appears here, whoever sends it. <a href="/waybill/connect">See how to send one.</a></p>
              @else
                <h2>No job matches</h2>
                <p>A search matches whole values, in any letter case. <a href="/waybill/jobs">Show all jobs.</a></p>
              @endif
            </div>
          @else
            <input type="hidden" name="back" value="${pageContext.getUrl()}">
            <div class="bar">
              <span id="ticked" class="quiet grow">${list.formatCount(list.query().states())} found</span>
              @if(pageContext.getCaller().hasRightOnAny(Right.OPERATE))
                @for(JobCommand command : JobCommand.values())
                  <button name="command" value="${command.getKey()}" disabled>${DisplayFormat.formatHeading(command.getKey())}</button>
                @endfor
              @endif
            </div>
            @template.job.table(jobs = list.page().items(), selectable = pageContext.getCaller().hasRightOnAny(Right.OPERATE))
            <div class="bar">
              <span class="quiet grow">${pageContext.getParameter("cursor").isEmpty() ? "Live. It holds still while you select." : "An older page, which is not live."}</span>
              @if(!pageContext.getParameter("cursor").isEmpty())
                <a class="button" href="${PageUrls.buildUrl("jobs", "q", searchText, "state", state, "zone", zone)}">Newest</a>
              @endif
              @if(list.page().next() != null)
                <a class="button" href="${PageUrls.buildUrl("jobs", "q", searchText, "state", state, "zone", zone, "cursor", list.page().next())}">Older</a>
              @endif
            </div>
          @endif
        </form>
      </div>
    `)
  @endif
`)
