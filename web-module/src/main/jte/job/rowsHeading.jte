@import io.waybill.JobRecord
@import io.waybill.web.page.*
@param String title
@param JobRecord job
@param int shownCount
@param int totalCount
<div class="bar">
  <h2 class="grow">${title}</h2>
  @if(shownCount < totalCount)
    <span class="quiet">The latest ${shownCount}</span>
    <a href="${PageUrls.buildUrl("jobs/" + job.id(), "all", "true")}">Show all ${DisplayFormat.formatNumber(totalCount)}</a>
  @endif
</div>
