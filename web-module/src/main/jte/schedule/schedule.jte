@import io.waybill.Right
@import io.waybill.ScheduleRecord
@import io.waybill.web.page.*
@param PageContext pageContext
@param ScheduleRecord schedule
@param Form form
!{String pageUrl = PageUrls.buildUrl("schedules/" + schedule.name()); String queue = schedule.settings().get("queue").strip();}
@template.page.layout(pageContext = pageContext, title = schedule.name(), section = "schedules", content = @`
  @template.page.live(url = pageUrl, content = @`
    <form class="title" method="post" action="${pageUrl}/run">
      <h1>${schedule.name()}</h1>
      @if(pageContext.getCaller().hasRight(Right.OPERATE, queue) && pageContext.getCaller().hasRight(Right.SEND, queue) && pageContext.getCaller().hasRight(Right.VIEW_BODIES, queue))
        <button>Run now</button>
      @endif
      @if(pageContext.getCaller().hasRight(Right.OPERATE, queue))
        <button formaction="${pageUrl}/${schedule.paused() ? "resume" : "pause"}">${schedule.paused() ? "Resume" : "Pause"}</button>
      @endif
      @if(pageContext.getCaller().hasRight(Right.VIEW_BODIES, queue))
        <a class="button" href="${PageUrls.buildSearchUrl("property", "schedule=" + schedule.name(), "")}">Show its jobs</a>
      @endif
      @if(pageContext.getCaller().hasRight(Right.ADMINISTER, queue))
        <a class="button error" href="${pageUrl}/delete">Delete</a>
      @endif
    </form>
    @if(schedule.skipped() != null)<p class="banner warning">${schedule.skipped()}</p>@endif
    <dl class="card facts">
      <dt>Next runs</dt>
      <dd>@for(var run : schedule.nextRuns())<div>@template.page.time(at = run)</div>@else None while it is paused. @endfor</dd>
    </dl>
  `)
  <form class="card padded" method="post" action="${pageUrl}"><fieldset class="bare" disabled="${!pageContext.getCaller().hasRight(Right.ADMINISTER, queue)}">
    <h2>Settings</h2>
    @template.page.error(form = form)
    <div class="fields">@template.schedule.fields(form = form)</div>
    @if(pageContext.getCaller().hasRight(Right.ADMINISTER, queue))
      <div><button class="primary">Save the schedule</button></div>
    @endif
  </fieldset></form>
`)
