@import io.waybill.*
@import io.waybill.web.page.*
@import java.util.List
@param PageContext pageContext
@param List<Cause> causes
@param List<BulkOperation> activeOperations
@template.page.layout(pageContext = pageContext, title = "Failures", section = "failures", content = @`
  <div class="title"><h1>Failures</h1></div>
  @template.page.live(url = PageUrls.buildUrl("failures"), content = @`
    !{long total = causes.stream().mapToLong(Cause::jobs).sum();}
    @if(!activeOperations.isEmpty())
      @template.bulk.table(title = "Under way", operations = activeOperations)
    @endif
    @if(causes.isEmpty())
      <div class="card empty"><h2>Nothing needs attention</h2><p>Jobs that are out of attempts or interrupted appear here by cause, until they are retried or dismissed.</p></div>
    @else
      <p class="quiet">${DisplayFormat.formatCount(total, "job")} from ${DisplayFormat.formatCount(causes.size(), "cause")}. Once a cause is fixed, retry a few, then release the rest.</p>
    @endif
    @for(Cause cause : causes)
      !{String search = "queue:" + cause.queue() + " cause:" + cause.id();}
      <form class="card cause" method="post" action="/waybill/bulk">
        <input type="hidden" name="q" value="${search}">
        <p><b>${DisplayFormat.formatNumber(cause.jobs())}</b><progress max="${total}" value="${cause.jobs()}" aria-label="Share of all failures"></progress></p>
        <div>
          <h2>${cause.type()}</h2>
          <p class="error">${cause.latestMessage()}</p>
          @if(!cause.site().isEmpty())<p><code>${cause.site()}</code></p>@endif
          <small>On <a href="${PageUrls.buildQueueUrl(cause.queue())}">${cause.queue()}</a> · first @template.page.time(at = cause.firstSeen(), relative = true) · last @template.page.time(at = cause.lastSeen(), relative = true)</small>
        </div>
        <div class="row">
          <a class="button" href="${PageUrls.buildUrl("jobs", "q", search)}">Show the jobs</a>
          @if(pageContext.getCaller().hasRight(Right.OPERATE, cause.queue()))
            <button name="kind" value="retry">Retry…</button>
            <button name="kind" value="dismiss">Dismiss…</button>
          @endif
        </div>
      </form>
    @endfor
  `)
`)
