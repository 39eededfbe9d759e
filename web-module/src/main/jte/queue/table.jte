@import io.waybill.*
@import io.waybill.web.page.*
@import java.time.*
@import java.util.*
@param List<QueueRecord> queues
@param Map<String, Duration> drainTimes = null
!{var states = List.of(JobState.WAITING, JobState.RUNNING, JobState.RETRYING, JobState.FAILED, JobState.SUCCEEDED); var narrowScreenStates = Set.of(JobState.WAITING, JobState.FAILED);}
<div class="scroll">
  <table>
    <thead>
    <tr>
      <th>Name</th><th>Status</th>
      @for(JobState state : states)<th class="number ${narrowScreenStates.contains(state) ? "" : "roomy"}">${DisplayFormat.formatHeading(state.toString())}</th>@endfor
      <th class="number">Oldest wait</th>
      @if(drainTimes != null)<th class="number">Drains in</th>@else<th class="number">Lag</th>@endif
      <th class="number roomy">Workers</th>
    </tr>
    </thead>
    <tbody>
    @for(QueueRecord queue : queues)
      <tr>
        <td class="name"><a href="${PageUrls.buildQueueUrl(queue.name())}">${queue.name()}</a></td>
        <td>@template.queue.status(queue = queue)</td>
        @for(JobState state : states)
          !{long count = queue.counts().getOrDefault(state, 0L);}
          <td class="number ${narrowScreenStates.contains(state) ? "" : "roomy"}">
            @if(count == 0)<span class="quiet">0</span>@else<a class="${state == JobState.FAILED ? "error" : "count"}" href="${PageUrls.buildSearchUrl("queue", queue.name(), state.toString())}">${DisplayFormat.formatNumber(count)}</a>@endif
          </td>
        @endfor
        <td class="number">${DisplayFormat.formatDuration(queue.oldestWaiting() == null ? null : Duration.between(queue.oldestWaiting(), Instant.now()))}</td>
        <td class="number">${drainTimes == null ? DisplayFormat.formatNumber(queue.lag()) : DisplayFormat.formatDuration(drainTimes.get(queue.name()))}</td>
        <td class="number roomy">${queue.workers().size()}</td>
      </tr>
    @endfor
    </tbody>
  </table>
</div>
