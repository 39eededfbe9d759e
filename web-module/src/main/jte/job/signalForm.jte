@import io.waybill.JobRecord
@import io.waybill.web.page.*
@param JobRecord job
@param Form form
<form class="padded" method="post" action="${PageUrls.buildJobUrl(job.id())}/signal">
  @template.page.error(form = form)
  @template.page.field(form = form, name = "name", label = "Signal name")
  @template.page.field(form = form, name = "body", label = "Signal data", rows = 3, hint = "Text, JSON or XML, as the worker expects it.")
  <div class="row"><button class="primary">Send the signal</button></div>
</form>
