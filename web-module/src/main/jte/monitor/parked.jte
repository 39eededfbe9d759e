@import io.waybill.server.facade.ParkedEventsBean.ParkedEventList
@import io.waybill.server.history.ledger.ParkedEvent
@import io.waybill.web.page.*
@param PageContext pageContext
@param ParkedEventList list
@template.page.layout(pageContext = pageContext, title = "Parked events", section = "overview", content = @`
  <form class="title" method="post" action="/waybill/parked-events/replay">
    <h1>Parked events</h1>
    @if(list.total() > 0)
      <button class="primary" name="all" value="true">Replay all</button>
      <a class="button" href="/waybill/parked-events/discard?all=true">Discard all</a>
    @endif
  </form>
  <section class="card">
    @if(list.events().isEmpty())
      <div class="empty"><h2>No parked events</h2><p>A ledger event that the database rejects appears here.</p></div>
    @else
      <div class="bar">These events are missing from the history. Correct the cause, then replay them. An event that fails again returns to this list.</div>
      <div class="scroll">
        <table>
          <thead><tr><th>Parked</th><th>Job</th><th>Event and error</th><th>Actions</th></tr></thead>
          <tbody>
            @for(ParkedEvent event : list.events())
              <tr>
                <td>@template.page.time(at = event.parkedAt())</td>
                <td>@if(event.jobId() == null)–@else<code>${event.jobId()}</code><br><small>${event.queue()}</small>@endif</td>
                <td class="lead"><span>${event.type() == null ? "not decodable" : event.type()}</span><small class="wrapped">${event.error()}</small></td>
                <td>
                  <form class="row" method="post" action="/waybill/parked-events/replay">
                    <button name="id" value="${event.id().toString()}">Replay</button>
                    <a class="button" href="${PageUrls.buildUrl("parked-events/discard", "id", event.id().toString())}">Discard</a>
                  </form>
                </td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
      @if(list.total() > list.events().size())
        <div class="bar">The oldest ${list.events().size()} of ${DisplayFormat.formatNumber(list.total())}</div>
      @endif
    @endif
  </section>
`)
