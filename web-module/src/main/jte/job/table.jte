@import io.waybill.*
@import io.waybill.web.job.JobCommand
@import io.waybill.web.page.*
@import java.util.*
@param List<JobRecord> jobs
@param boolean selectable = false
<div class="scroll">
  <table>
    <thead>
    <tr>
      @if(selectable)<td class="tick"><input type="checkbox" id="tick-all" aria-label="Select all on this page"></td>@endif
      <th>Job</th><th>State</th><th class="roomy">Queue</th><th class="number roomy">Attempts</th><th class="number roomy">Ran for</th><th class="number">Sent</th>
    </tr>
    </thead>
    <tbody>
    @for(JobRecord job : jobs)
      <tr>
        @if(selectable)
          <td class="tick"><input type="checkbox" name="id" value="${job.id().toString()}" aria-label="Select ${job.id().toString()}" data-commands="${String.join(" ", Arrays.stream(JobCommand.values()).filter(command -> command.isApplicableTo(job)).map(JobCommand::getKey).toList())}"></td>
        @endif
        <td class="lead">
          <a href="${PageUrls.buildJobUrl(job.id())}">${job.label() != null ? job.label() : job.action().isEmpty() ? "No action" : job.action()}</a>
          @if(job.error() != null && job.state() != JobState.SUCCEEDED)
            <small class="error">${job.error()}</small>
          @else
            <small>${job.label() == null || job.action().isEmpty() ? "" : job.action() + " · "}${job.correlationId() == null ? job.id().toString() : job.correlationId()}</small>
          @endif
        </td>
        <td>
          @template.page.state(state = job.state())
          @if(job.dismissed())<small>dismissed</small>@elseif(job.state() == JobState.RUNNING && job.progress() != null)<small>${job.progress().percent()}%</small>@endif
        </td>
        <td class="roomy">${job.queue()}</td>
        <td class="number roomy">${job.attempts().size()}</td>
        <td class="number roomy">${DisplayFormat.formatDuration(job.duration())}</td>
        <td class="number">@template.page.time(at = job.submittedAt(), relative = true)</td>
      </tr>
    @endfor
    </tbody>
  </table>
</div>
