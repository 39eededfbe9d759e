@import io.waybill.BulkOperation
@import io.waybill.BulkOperation.State
@import io.waybill.Right
@import io.waybill.web.page.*
@param PageContext pageContext
@param BulkOperation operation
@param Form form
!{String title = DisplayFormat.formatHeading(operation.kind().toString()) + " " + DisplayFormat.formatCount(operation.total(), "job");}
@template.page.layout(pageContext = pageContext, title = title, section = "bulk", content = @`
  @template.page.error(form = form)
  @template.page.live(url = PageUrls.buildUrl("bulk/" + operation.id()), content = @`
    <div class="title"><h1>${title}${operation.moveTo() == null ? "" : " to " + operation.moveTo()} @template.bulk.state(state = operation.state())</h1></div>
    <div class="banner ${operation.state() == State.HELD ? "warning" : ""}">
      <p><code>${operation.selection()}</code>, by ${operation.operator()}, @template.page.time(at = operation.createdAt())</p>
      @if(operation.note() != null)<p>${operation.note()}</p>@endif
      <progress max="${operation.total()}" value="${operation.total() - operation.remaining()}" aria-label="Progress"></progress>
    </div>
    <section class="tiles" aria-label="Totals">
      <p class="card">Done <b>${DisplayFormat.formatNumber(operation.done())}</b></p>
      <p class="card">Skipped <b>${DisplayFormat.formatNumber(operation.skipped())}</b></p>
      <p class="card">Left <b>${DisplayFormat.formatNumber(operation.remaining())}</b></p>
      @if(operation.kind() == BulkOperation.Kind.RETRY)
        <p class="card"><span class="dot succeeded">Succeeded</span> <b>${DisplayFormat.formatNumber(operation.succeeded())}</b></p>
        <p class="card"><span class="dot failed">Failed again</span> <b>${DisplayFormat.formatNumber(operation.failedAgain())}</b></p>
      @endif
    </section>
    @if((operation.state() == State.HELD || operation.state() == State.RUNNING) && pageContext.getCaller().hasRightOnAny(Right.OPERATE))
      <form class="card narrow padded" method="post">
        @template.page.field(form = form, name = "perSecond", label = "Jobs per second", placeholder = "No limit")
        <div class="row">
          <button class="primary" name="command" value="release">${operation.state() == State.HELD ? "Release the rest" : "Change the rate"}</button>
          <button name="command" value="stop">Stop for good</button>
        </div>
      </form>
    @endif
  `)
`)
