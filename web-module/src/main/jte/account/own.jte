@import io.waybill.server.security.account.UserRecord
@import io.waybill.web.page.*
@param PageContext pageContext
@param UserRecord user
@param Form form
@param String newToken
@template.page.layout(pageContext = pageContext, title = "Your account", section = "account", content = @`
  <div class="title"><h1>Your account</h1></div>
  @template.page.error(form = form)
  @template.account.newToken(text = newToken)
  <section class="card">
    <dl class="facts">
      <dt>User</dt><dd>${user.name()}</dd>
      <dt>Groups</dt><dd>${user.groups().isEmpty() ? "None" : String.join(", ", user.groups())}</dd>
      @for(var grant : user.grants().entrySet())
        <dt>Rights on <code>${grant.getKey()}</code></dt><dd>${String.join(", ", grant.getValue())}</dd>
      @endfor
    </dl>
  </section>
  @if(user.hasPassword())
    <form class="card padded" method="post">
      <h2>Password</h2>
      <div class="fields">
        @template.page.field(form = form, name = "current", label = "Present password", secret = true)
        @template.page.field(form = form, name = "password", label = "New password", secret = true, hint = "At least 8 characters.")
      </div>
      <div><button class="primary" name="do" value="password">Change the password</button></div>
    </form>
  @endif
  @template.account.tokens(url = PageUrls.buildUrl("account"), tokens = user.tokens(), form = form)
`)
