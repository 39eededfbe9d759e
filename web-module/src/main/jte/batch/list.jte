@import io.waybill.*
@import io.waybill.web.page.*
@import java.util.List
@param PageContext pageContext
@param List<BatchQueueRecord> queues
@param List<JobRecord> latestBatches
@template.page.layout(pageContext = pageContext, title = "Batches", section = "batches", content = @`
  <div class="title"><h1>Batches</h1></div>
  @template.page.live(url = PageUrls.buildUrl("batches"), content = @`
    @if(queues.isEmpty())
      <div class="card empty"><h2>No batch queues yet</h2><p>A queue collects its jobs once it has a batch size, age or schedule. <a href="/waybill/queues">Choose a queue.</a></p></div>
    @else
      <form class="card" method="post" action="/waybill/batches">
        <div class="bar"><h2>Collecting</h2></div>
        <div class="scroll">
          <table>
            <thead><tr><th>Queue</th><th class="number">Collected</th><th class="roomy">Full at</th><th class="roomy">First came</th><th class="roomy">Release</th><td></td></tr></thead>
            <tbody>
            @for(BatchQueueRecord queue : queues)
              !{int size = queue.settings().number(Setting.BATCH_SIZE);}
              <tr>
                <td class="name"><a href="${PageUrls.buildQueueUrl(queue.queue())}">${queue.queue()}</a></td>
                <td class="number">${DisplayFormat.formatNumber(queue.collected())}</td>
                <td class="roomy">@if(size > 0)<progress max="${size}" value="${queue.collected()}" aria-label="Collected"></progress> ${DisplayFormat.formatNumber(size)}@else–@endif</td>
                <td class="roomy">@template.page.time(at = queue.since(), relative = true)</td>
                <td class="roomy">@if(queue.releaseAt() != null || queue.collected() == 0)@template.page.time(at = queue.releaseAt(), relative = true)@else${size > 0 ? "when full" : "on request"}@endif</td>
                <td class="number">@if(pageContext.getCaller().hasRight(Right.OPERATE, queue.queue()))<button name="queue" value="${queue.queue()}" disabled="${queue.collected() == 0}" aria-label="Release now: ${queue.queue()}">Release now</button>@endif</td>
              </tr>
            @endfor
            </tbody>
          </table>
        </div>
      </form>
    @endif
    @if(!latestBatches.isEmpty())
      <section class="card">
        <div class="bar"><h2 class="grow">Latest batches</h2><a href="${PageUrls.buildSearchUrl("kind", "batch", "")}">Show all</a></div>
        @template.job.table(jobs = latestBatches)
      </section>
    @endif
  `)
`)
