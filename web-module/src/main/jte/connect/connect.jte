@import io.waybill.QueueRecord
@import io.waybill.web.connect.CodeSample
@import io.waybill.web.page.PageContext
@import java.util.List
@param PageContext pageContext
@param List<QueueRecord> queues
@param String selectedQueue
@param List<CodeSample> samples
@template.page.layout(pageContext = pageContext, title = "Connect", section = "connect", content = @`
  <form class="title">
    <h1>Connect</h1>
    @if(!queues.isEmpty())
      <select name="queue" aria-label="Queue">
        @for(QueueRecord queue : queues)<option selected="${queue.name().equals(selectedQueue)}">${queue.name()}</option>@endfor
      </select>
      <button>Show its samples</button>
    @endif
  </form>
  @if(queues.isEmpty())
    <div class="card empty"><h2>No queue to connect to</h2><p><a href="/waybill/queues">Create a queue</a>, and this page will have samples for it.</p></div>
  @else
    <p>The samples read your password from <code>WAYBILL_PASSWORD</code>. The <a href="/waybill/openapi?format=json">OpenAPI document</a> describes every HTTP call.</p>
  @endif
  @for(CodeSample sample : samples)
    <section class="card" aria-label="${sample.title()}">
      <div class="bar"><h2>${sample.title()}</h2><span class="quiet grow">${sample.file()} · ${sample.note()}</span><button type="button" class="copy">Copy</button></div>
      <pre tabindex="0"><code>${sample.code()}</code></pre>
    </section>
  @endfor
`)
