@import io.waybill.JobRecord
@import io.waybill.web.page.*
@param PageContext pageContext
@param JobRecord job
@param Form form
@template.page.layout(pageContext = pageContext, title = "Send a signal", section = "jobs", content = @`
  <div class="title"><h1>Send a signal</h1><a class="button" href="${PageUrls.buildJobUrl(job.id())}">Go back</a></div>
  <div class="card narrow">@template.job.signalForm(job = job, form = form)</div>
`)
