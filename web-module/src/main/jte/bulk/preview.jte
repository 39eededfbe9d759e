@import io.waybill.Right
@import io.waybill.BulkOperation
@import io.waybill.web.page.*
@param PageContext pageContext
@param BulkOperation operation
@param Form form
!{String title = DisplayFormat.formatHeading(operation.kind().toString()) + " " + DisplayFormat.formatCount(operation.total(), "job"); boolean isRetry = operation.kind() == BulkOperation.Kind.RETRY;}
@template.page.layout(pageContext = pageContext, title = title, section = "bulk", content = @`
  <form class="card narrow padded" method="post">
    @if(operation.total() == 0)
      <h1>No job to ${operation.kind().toString().replace('-', ' ')}</h1>
      <p>It applies to none of: ${operation.selection()}</p>
      <div><a class="button" href="/waybill/bulk">Choose other jobs</a></div>
    @else
      <h1>${title}${operation.moveTo() == null ? "" : " to " + operation.moveTo()}?</h1>
      @template.page.error(form = form)
      <p><code>${operation.selection()}</code></p>
      <p>These jobs are fixed now; any that arrive later are left alone.</p>
      @if(isRetry)
        @template.page.field(form = form, name = "tryFirst", label = "Try first", hint = "It retries this many, then waits for you. Nothing means no trial.")
      @endif
      @template.page.field(form = form, name = "perSecond", label = "Jobs per second", placeholder = "No limit")
      @if(pageContext.getCaller().hasRightOnAny(Right.OPERATE))
        <div class="row"><button class="${isRetry ? "primary" : "danger"}" name="command" value="confirm">Confirm</button><a class="button" href="/waybill/bulk">Leave them</a></div>
      @endif
    @endif
  </form>
`)
