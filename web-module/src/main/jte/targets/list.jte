@import io.waybill.TargetRecord
@import io.waybill.web.page.*
@import java.util.*
@param PageContext pageContext
@param List<TargetRecord> targets
@param Form form
!{String type = pageContext.getParameter("type").isEmpty() ? "http" : pageContext.getParameter("type");}
@template.page.layout(pageContext = pageContext, title = "Targets", section = "targets", content = @`
  <div class="title"><h1>Targets</h1></div>
  @for(TargetRecord target : targets)
    <section class="card">
      <div class="bar"><h2 class="grow">${target.name()}</h2><a href="${PageUrls.buildUrl("targets/" + target.name() + "/delete")}">Delete ${target.name()}</a></div>
      <dl class="facts">
        @for(var setting : new TreeMap<>(target.settings()).entrySet())<dt>${setting.getKey()}</dt><dd>${setting.getValue()}</dd>@endfor
        @for(String secret : target.secrets())<dt>${secret}</dt><dd class="quiet">Set, and never shown</dd>@endfor
      </dl>
    </section>
  @else
    <div class="card empty"><h2>No targets yet</h2><p>The built-in actions http, mail and forward reach only the servers that are listed here.</p></div>
  @endfor
  <form class="card padded" method="post" action="/waybill/targets">
    <div class="row">
      <h2 class="grow">New ${type} target</h2>
      @for(String otherType : List.of("http", "mail", "forward"))
        @if(!otherType.equals(type))<a class="button" href="${PageUrls.buildUrl("targets", "type", otherType)}">New ${otherType} target</a>@endif
      @endfor
    </div>
    @template.page.error(form = form)
    <input type="hidden" name="type" value="${type}">
    <div class="fields">
      @template.page.field(form = form, name = "name", label = "Name", hint = "A target that has this name is replaced whole.")
      @if(type.equals("http"))
        @template.page.field(form = form, name = "url", label = "URL", hint = "Its path and query are kept as a secret.")
        @template.page.field(form = form, name = "method", label = "Method", placeholder = "POST")
        @template.page.field(form = form, name = "token", label = "Bearer token", secret = true)
      @else
        @template.page.field(form = form, name = "host", label = "Host")
        @template.page.field(form = form, name = "port", label = "Port")
      @endif
      @if(type.equals("mail"))
        @template.page.field(form = form, name = "security", label = "Security", hint = "starttls, tls or none.", placeholder = "starttls")
        @template.page.field(form = form, name = "from", label = "From")
        @template.page.field(form = form, name = "to", label = "To")
      @elseif(type.equals("forward"))
        @template.page.field(form = form, name = "security", label = "Security", hint = "tls or none. The default is none for a loopback host.", placeholder = "tls")
        @template.page.field(form = form, name = "queue", label = "Queue", hint = "On another Waybill.")
        @template.page.field(form = form, name = "address", label = "Address", hint = "On any Artemis, in place of a queue.")
      @endif
      @template.page.field(form = form, name = "user", label = "User")
      @template.page.field(form = form, name = "password", label = "Password", secret = true)
      @template.page.field(form = form, name = "timeout", label = "Timeout", hint = "Like 10s.")
      @if(type.equals("http"))
        @template.page.field(form = form, name = "header", label = "Headers", rows = 2, secret = true, hint = "One Name: value on each line. The values are kept as secrets.")
      @endif
    </div>
    <div><button class="primary">Save the target</button></div>
  </form>
`)
