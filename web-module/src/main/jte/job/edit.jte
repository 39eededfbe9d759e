@import io.waybill.JobRecord
@import io.waybill.web.page.*
@param PageContext pageContext
@param JobRecord job
@param Form form
@template.page.layout(pageContext = pageContext, title = "Edit and resend", section = "jobs", content = @`
  <div class="title"><h1>Edit and resend</h1></div>
  <form class="card padded" method="post">
    @template.page.error(form = form)
    @template.page.field(form = form, name = "body", label = "Body", rows = 18, hint = "A copy goes to " + job.queue() + " with this body. The original stays as it is.")
    <div class="row"><button class="primary">Send the copy</button><a class="button" href="${PageUrls.buildJobUrl(job.id())}">Go back</a></div>
  </form>
`)
