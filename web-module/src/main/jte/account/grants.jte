@import io.waybill.Right
@import io.waybill.web.page.*
@import java.util.*
@param PageContext pageContext
@param String url
@param Map<String, List<String>> grants
@param Form form
@param String emptyText
<section class="card">
  <div class="bar"><h2>Grants</h2></div>
  @if(!grants.isEmpty())
    <div class="scroll">
      <table>
        <thead><tr><th>Queues and topics</th><th>Rights</th><th>Action</th></tr></thead>
        <tbody>
        @for(var grant : grants.entrySet())
          <tr>
            <td><code>${grant.getKey()}</code></td>
            <td>${String.join(", ", grant.getValue())}</td>
            <td><form method="post" action="${url}"><input type="hidden" name="pattern" value="${grant.getKey()}"><button name="do" value="ungrant" aria-label="Remove ${grant.getKey()}">Remove</button></form></td>
          </tr>
        @endfor
        </tbody>
      </table>
    </div>
  @endif
  <form class="padded" method="post" action="${url}">
    @if(grants.isEmpty())<p class="quiet">${emptyText}</p>@endif
    <div class="fields">
      @template.page.field(form = form, name = "pattern", label = "Queue or topic", hint = "A name, or a pattern like orders.*. It replaces a grant on the same one.")
    </div>
    <fieldset class="choices">
      <legend>Rights</legend>
      @for(Right right : Right.values())
        <label class="row"><input type="checkbox" name="right" value="${right.toString()}" checked="${pageContext.getParameterValues("right").contains(right.toString())}">${right.toString()}</label>
      @endfor
    </fieldset>
    <div><button name="do" value="grant">Grant</button></div>
  </form>
</section>
