@import io.waybill.Right
@import io.waybill.BulkOperation
@import io.waybill.web.page.*
@import java.util.List
@param PageContext pageContext
@param List<BulkOperation> operations
@param Form form
@template.page.layout(pageContext = pageContext, title = "Bulk operations", section = "bulk", content = @`
  <div class="title"><h1>Bulk operations</h1></div>
  @if(pageContext.getCaller().hasRightOnAny(Right.OPERATE))
    <form class="card padded" method="post" action="/waybill/bulk">
      @template.page.error(form = form)
      <input type="hidden" name="zone">
      @template.page.field(form = form, name = "q", label = "Jobs", hint = "A search, like queue:mail state:failed from:2h. Nothing means every job that the operation applies to.")
      <div class="fields">
        <div class="field">
          <label for="kind">Operation</label>
          <select id="kind" name="kind" aria-describedby="about-kind">
            @for(var kind : BulkOperation.Kind.values())<option value="${kind.toString()}" selected="${kind.toString().equals(form.getValue("kind"))}">${DisplayFormat.formatHeading(kind.toString())}</option>@endfor
          </select>
          <small id="about-kind">@if(form.getFieldError("kind") != null)<strong class="error">${form.getFieldError("kind")}</strong>@endif Purge cancels all but the running jobs.</small>
        </div>
        @template.page.field(form = form, name = "to", label = "Move to", hint = "The queue, for a move.")
      </div>
      <div class="row"><button class="primary">Preview</button><span class="quiet">It counts the jobs. Nothing changes until you confirm.</span></div>
    </form>
  @endif
  @template.page.live(url = PageUrls.buildUrl("bulk"), content = @`
    @if(!operations.isEmpty())
      @template.bulk.table(title = "Recent operations", operations = operations)
    @endif
  `)
`)
