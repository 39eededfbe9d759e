@import io.waybill.QueueRecord
@import io.waybill.web.page.PageUrls
@param QueueRecord queue
@if(queue.paused())
  <div class="banner warning"><p><a href="${PageUrls.buildQueueUrl(queue.name())}">${queue.name()}</a>: ${queue.pausedBecause()}</p></div>
@endif
@if(!queue.actionsWithoutWorker().isEmpty())
  <div class="banner warning"><p><a href="${PageUrls.buildQueueUrl(queue.name())}">${queue.name()}</a>: No worker is deployed for ${String.join(", ", queue.actionsWithoutWorker().stream().map(action -> action.isEmpty() ? "jobs without an action" : action).toList())}</p></div>
@endif
