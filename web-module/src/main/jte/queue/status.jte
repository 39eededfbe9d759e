@import io.waybill.*
@param QueueRecord queue
@if(queue.paused())
  <span class="badge retrying">paused</span>
@elseif(!queue.actionsWithoutWorker().isEmpty())
  <span class="badge failed">no worker</span>
@elseif(queue.settings().flag(Setting.PULL))
  <span class="badge waiting">pulled</span>
@elseif(queue.settings().collects())
  <span class="badge scheduled">collecting</span>
@else
  <span class="badge succeeded">active</span>
@endif
