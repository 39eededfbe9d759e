@import io.waybill.*
@import io.waybill.web.job.GroupProgress
@import io.waybill.web.page.*
@import java.util.List
@param PageContext pageContext
@param GroupProgress progress
@param List<JobRecord> failures
@param List<JobRecord> dependents
!{JobGroup group = progress.group(); String id = group.id().toString(); String url = PageUrls.buildJobGroupUrl(group.id());}
@template.page.layout(pageContext = pageContext, title = "Job group", section = "jobs", content = @`
  @template.page.live(url = url, content = @`
    <form class="title" method="post" action="${url}/retry">
      <h1>Job group <span class="badge ${progress.getStateClass()}">${group.finished() ? "finished" : group.sealed() ? "unfinished" : "open"}</span></h1>
      @if(pageContext.getCaller().hasRightOnAny(Right.OPERATE))
        <button disabled="${!progress.isRetryable()}">Retry failures</button>
        <button formmethod="get" formaction="${url}/cancel" disabled="${group.finished()}">Cancel</button>
      @endif
    </form>
    <section class="card padded" aria-label="Progress">
      <p><b>${progress.formatSummary()}.</b>@if(!group.sealed()) The group cannot finish until it is sealed.@endif</p>
      <svg class="segments" aria-hidden="true">
        @for(var segment : progress.listSegments())
          <rect class="${segment.state().toString()}" x="${segment.offset()}%" width="${segment.width()}%" height="100%"></rect>
        @endfor
      </svg>
      <small>Created by ${group.submitter()}, @template.page.time(at = group.createdAt()) · <code>${id}</code></small>
    </section>
    <nav class="tiles" aria-label="Members by state">
      <a class="card" href="${PageUrls.buildSearchUrl("jobGroup", id, "")}">All <b>${DisplayFormat.formatNumber(group.total())}</b></a>
      @for(var segment : progress.listSegments())
        <a class="card" href="${PageUrls.buildSearchUrl("jobGroup", id, segment.state().toString())}"><span class="dot ${segment.state().toString()}">${DisplayFormat.formatHeading(segment.state().toString())}</span> <b>${DisplayFormat.formatNumber(segment.jobCount())}</b></a>
      @endfor
    </nav>
    @if(progress.countFailures() > 0)
      <section class="card" aria-label="Failures">
        <div class="bar">
          <h2 class="grow">Failures</h2>
          @if(group.dismissed() > 0)<span class="quiet">${DisplayFormat.formatNumber(group.dismissed())} dismissed</span>@endif
          <a href="${PageUrls.buildSearchUrl("jobGroup", id, "failed,interrupted,expired")}">Show all</a>
        </div>
        @if(!failures.isEmpty())@template.job.table(jobs = failures)@endif
      </section>
    @endif
    @if(!dependents.isEmpty())
      <section class="card" aria-label="Dependents">
        <div class="bar"><h2 class="grow">Dependents</h2><a href="${PageUrls.buildSearchUrl("after", id, "")}">Show all</a></div>
        @template.job.table(jobs = dependents)
      </section>
    @endif
  `)
`)
