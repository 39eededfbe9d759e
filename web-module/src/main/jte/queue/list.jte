@import io.waybill.*
@import io.waybill.web.page.*
@import java.util.List
@param PageContext pageContext
@param List<QueueRecord> queues
@param Form form
@template.page.layout(pageContext = pageContext, title = "Queues", section = "queues", content = @`
  <div class="title"><h1>Queues</h1></div>
  @template.page.live(url = PageUrls.buildUrl("queues"), content = @`
    <div class="card">
      @if(queues.isEmpty())
        <div class="empty"><h2>No queues yet</h2><p>${pageContext.getCaller().hasRightOnAny(Right.ADMINISTER) ? "Create one below, or deploy a worker that names one." : "Those that you may view appear here."}</p></div>
      @else
        @template.queue.table(queues = queues)
      @endif
    </div>
  `)
  @if(pageContext.getCaller().hasRightOnAny(Right.ADMINISTER))
    <form class="card padded narrow" method="post">
      <h2>New queue</h2>
      @template.page.error(form = form)
      @template.page.field(form = form, name = "name", label = "Name", hint = "Letters, digits, hyphens, underscores and dots.")
      @template.page.flag(form = form, name = "pull", label = "Pull", hint = Setting.PULL.description())
      <div><button class="primary">Create the queue</button></div>
    </form>
  @endif
`)
