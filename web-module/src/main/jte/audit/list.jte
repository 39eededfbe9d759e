@import io.waybill.*
@import io.waybill.server.security.audit.AuditEntry
@import io.waybill.web.page.*
@param PageContext pageContext
@param Form form
@param Page<AuditEntry> entries
@template.page.layout(pageContext = pageContext, title = "Audit trail", section = "audit", content = @`
  <div class="title"><h1>Audit trail</h1></div>
  <form class="card padded" role="search" action="/waybill/audit">
    <div class="fields">
      @template.page.field(form = form, name = "user", label = "User")
      @template.page.field(form = form, name = "action", label = "Action", placeholder = "view-body")
      @template.page.field(form = form, name = "subject", label = "Subject", placeholder = "A name or a job's id")
    </div>
    <div class="row"><button class="primary">Search</button><a href="/waybill/audit">Show all</a></div>
  </form>
  <section class="card">
    @if(entries.items().isEmpty())
      <div class="empty"><h2>No entries</h2><p>Changes of settings and rights, operators' actions and views of a body appear here.</p></div>
    @else
      <div class="scroll">
        <table>
          <thead><tr><th>When</th><th>User</th><th>Action</th><th>Subject</th></tr></thead>
          <tbody>
            @for(AuditEntry entry : entries.items())
              <tr>
                <td>@template.page.time(at = entry.at())</td>
                <td><a href="${PageUrls.buildUrl("audit", "user", entry.user())}">${entry.user()}</a></td>
                <td><a href="${PageUrls.buildUrl("audit", "action", entry.action())}">${entry.action()}</a></td>
                <td class="lead">
                  <a href="${PageUrls.buildUrl("audit", "subject", entry.subject())}">${entry.subject()}</a>
                  @if(!entry.detail().isEmpty())<small title="${entry.detail()}">${entry.detail()}</small>@endif
                  @if(entry.refusal() != null)<small class="error">Refused: ${entry.refusal()}</small>@endif
                </td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
    @endif
    @if(entries.next() != null)
      <div class="bar"><span class="grow"></span><a class="button" href="${PageUrls.buildUrl("audit", "user", form.getValue("user"), "action", form.getValue("action"), "subject", form.getValue("subject"), "cursor", entries.next())}">Older</a></div>
    @endif
  </section>
`)
