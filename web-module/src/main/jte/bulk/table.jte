@import io.waybill.BulkOperation
@import io.waybill.web.page.*
@import java.util.List
@param String title
@param List<BulkOperation> operations
<section class="card">
  <div class="bar"><h2>${title}</h2></div>
  <div class="scroll">
    <table>
      <thead><tr><th>Operation</th><th>State</th><th class="roomy">Progress</th><th class="number">Left</th><th class="roomy">By</th><th class="number roomy">Started</th></tr></thead>
      <tbody>
      @for(BulkOperation operation : operations)
        <tr>
          <td class="lead"><a href="${PageUrls.buildUrl("bulk/" + operation.id())}">${DisplayFormat.formatHeading(operation.kind().toString())} ${DisplayFormat.formatCount(operation.total(), "job")}</a><small>${operation.selection()}</small></td>
          <td>@template.bulk.state(state = operation.state())</td>
          <td class="roomy"><progress max="${operation.total()}" value="${operation.total() - operation.remaining()}" aria-label="Progress"></progress></td>
          <td class="number">${DisplayFormat.formatNumber(operation.remaining())}</td>
          <td class="roomy">${operation.operator()}</td>
          <td class="number roomy">@template.page.time(at = operation.createdAt(), relative = true)</td>
        </tr>
      @endfor
      </tbody>
    </table>
  </div>
</section>
