@import io.waybill.web.page.*
@param PageContext pageContext
@param String destination
@param boolean topic
@param Form form
!{String title = (topic ? "Publish to " : "Send a job to ") + destination;}
@template.page.layout(pageContext = pageContext, title = title, section = topic ? "topics" : "queues", content = @`
  <div class="title"><h1>${title}</h1></div>
  <form class="card padded" method="post">
    @template.page.error(form = form)
    <input type="hidden" name="zone">
    <div class="fields">
      @template.page.field(form = form, name = "action", label = "Action", hint = "The built-in echo returns its body.")
      @template.page.field(form = form, name = "contentType", label = "Content type")
      @template.page.field(form = form, name = "label", label = "Label", hint = "A title for people.")
      @template.page.field(form = form, name = "correlationId", label = "Correlation ID", hint = "Your own reference.")
      @template.page.field(form = form, name = "body", label = "Body", rows = 8)
      @template.page.field(form = form, name = "property", label = "Properties", rows = 2, hint = "One on each line, like region=north or amount:int=5.")
      @template.page.field(form = form, name = "priority", label = "Priority", hint = "From 0 to 9; higher goes first.", placeholder = "4")
      @template.page.field(form = form, name = "delay", label = "Delay", hint = "Like 30s or 1h 30m.")
      @template.page.field(form = form, name = "runAt", label = "Run at", hint = "Like 2027-03-28 14:05, in your time zone.")
      @template.page.field(form = form, name = "ttl", label = "Time to live", hint = "It expires unless it starts within this long.")
      @template.page.field(form = form, name = "orderKey", label = "Order key", hint = "Jobs with one key run in order.")
      @template.page.field(form = form, name = "idempotencyKey", label = "Idempotency key", hint = "All sends of one key make one job.")
      @template.page.field(form = form, name = "fairnessKey", label = "Fairness key", hint = "Like a tenant's name. Keys take turns.")
      @if(!topic)
        @template.page.field(form = form, name = "uniqueKey", label = "Unique key", hint = "Until this key's job starts, a send returns that job.")
        @template.page.field(form = form, name = "debounce", label = "Debounce", hint = "With a unique key: each send replaces the body and restarts this delay.")
      @endif
    </div>
    <div class="row"><button class="primary">${topic ? "Publish" : "Send"}</button><a class="button" href="${topic ? PageUrls.buildTopicUrl(destination) : PageUrls.buildQueueUrl(destination)}">Go back</a></div>
  </form>
`)
