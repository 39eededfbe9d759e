@import io.waybill.Right
@import io.waybill.ScheduleRecord
@import io.waybill.web.page.*
@import java.util.List
@param PageContext pageContext
@param List<ScheduleRecord> schedules
@param Form form
@template.page.layout(pageContext = pageContext, title = "Schedules", section = "schedules", content = @`
  <div class="title"><h1>Schedules</h1></div>
  @template.page.live(url = PageUrls.buildUrl("schedules"), content = @`
    <div class="card scroll">
      @if(schedules.isEmpty())
        <div class="empty"><h2>No schedules yet</h2><p>A schedule sends a job at the times that a cron expression names.</p></div>
      @else
        <table>
          <thead><tr><th>Name</th><th>When</th><th>Queue</th><th>Next run</th><th>Last run</th></tr></thead>
          <tbody>
          @for(ScheduleRecord schedule : schedules)
            <tr>
              <td class="name"><a href="${PageUrls.buildUrl("schedules/" + schedule.name())}">${schedule.name()}</a></td>
              <td><code>${schedule.settings().get("cron")}</code> &nbsp; <span class="quiet">${schedule.settings().getOrDefault("zone", "UTC")}</span></td>
              <td>${schedule.settings().get("queue")}</td>
              <td>@if(schedule.nextRuns().isEmpty())<span class="badge warning">paused</span>@else @template.page.time(at = schedule.nextRuns().get(0), relative = true) @endif</td>
              <td>@if(schedule.skipped() != null)<span class="badge warning">skipped</span>@elseif(schedule.lastJob() != null)<a href="${PageUrls.buildJobUrl(schedule.lastJob())}">Its job</a>@else–@endif</td>
            </tr>
          @endfor
          </tbody>
        </table>
      @endif
    </div>
  `)
  @if(pageContext.getCaller().hasRightOnAny(Right.ADMINISTER))
    <form class="card padded" method="post">
      <h2>New schedule</h2>
      @template.page.error(form = form)
      <div class="fields">
        @template.page.field(form = form, name = "name", label = "Name")
        @template.schedule.fields(form = form)
      </div>
      <div><button class="primary">Create the schedule</button></div>
    </form>
  @endif
`)
