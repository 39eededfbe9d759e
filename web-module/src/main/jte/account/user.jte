@import io.waybill.server.security.account.UserRecord
@import io.waybill.web.page.*
@import java.util.List
@param PageContext pageContext
@param UserRecord user
@param List<String> groups
@param Form form
@param String newToken
!{String url = PageUrls.buildUserUrl(user.name());}
@template.page.layout(pageContext = pageContext, title = user.name(), section = "users", content = @`
  <div class="title">
    <h1>${user.name()}</h1>
    @if(user.administrator())<span class="badge">administrator</span>@endif
    @if(user.disabled())<span class="badge warning">disabled</span>@endif
    <span class="grow"></span>
    <a class="button" href="${url}/delete">Delete ${user.name()}</a>
  </div>
  @template.page.error(form = form)
  @template.account.newToken(text = newToken)
  <form class="card padded" method="post" action="${url}">
    <h2>Login</h2>
    @if(user.outside())
      <p>Another security domain keeps this user's password and groups: ${user.groups().isEmpty() ? "none" : String.join(", ", user.groups())}.</p>
    @else
      <div class="fields">
        @template.page.field(form = form, name = "password", label = "New password", secret = true, hint = user.hasPassword() ? "Empty keeps the present one." : "It has none now.")
      </div>
      <fieldset class="choices">
        <legend>Groups</legend>
        @for(String group : groups)
          <label class="row"><input type="checkbox" name="group" value="${group}" checked="${user.groups().contains(group)}">${group}</label>
        @endfor
      </fieldset>
    @endif
    <label class="row"><input type="checkbox" name="disabled" value="true" checked="${user.disabled()}">Disabled: no password, token or certificate works</label>
    <div class="row">
      <button class="primary" name="do" value="save">Save the user</button>
      @if(user.hasPassword())<button name="do" value="no-password" formnovalidate>Remove the password</button>@endif
    </div>
  </form>
  @template.account.grants(pageContext = pageContext, url = url, grants = user.grants(), form = form, emptyText = "It has no grants of its own, and so only the rights of its groups.")
  @template.account.tokens(url = url, tokens = user.tokens(), form = form)
`)
