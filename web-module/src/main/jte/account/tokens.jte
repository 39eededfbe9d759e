@import io.waybill.server.security.account.TokenRecord
@import io.waybill.web.page.*
@import java.time.Instant
@import java.util.List
@param String url
@param List<TokenRecord> tokens
@param Form form
<section class="card">
  <div class="bar"><h2>Tokens</h2></div>
  @if(!tokens.isEmpty())
    <div class="scroll">
      <table>
        <thead><tr><th>Label</th><th>Starts with</th><th>Made</th><th>Expires</th><th>Action</th></tr></thead>
        <tbody>
        @for(TokenRecord token : tokens)
          <tr>
            <td>${token.label().isEmpty() ? "–" : token.label()}</td>
            <td><code>wb_${token.id()}</code></td>
            <td>@template.page.time(at = token.createdAt())</td>
            <td>@if(token.expiresAt() == null)Never@elseif(token.expiresAt().isBefore(Instant.now()))<span class="badge warning">expired</span>@else @template.page.time(at = token.expiresAt()) @endif</td>
            <td><form method="post" action="${url}"><input type="hidden" name="id" value="${token.id()}"><button name="do" value="revoke" aria-label="Revoke ${token.label().isEmpty() ? token.id() : token.label()}">Revoke</button></form></td>
          </tr>
        @endfor
        </tbody>
      </table>
    </div>
  @endif
  <form class="padded" method="post" action="${url}">
    <p class="quiet">A token has this user's rights. Send it as a Bearer token, or as the password on JMS, STOMP and remote EJB.</p>
    <div class="fields">
      @template.page.field(form = form, name = "label", label = "Label", hint = "What will use it.")
      @template.page.field(form = form, name = "expiresIn", label = "Expires in", hint = "Like 90d. Empty for never.")
    </div>
    <div><button name="do" value="token">Make a token</button></div>
  </form>
</section>
