@import io.waybill.server.security.account.UserRecord
@import io.waybill.web.page.*
@import java.util.List
@param PageContext pageContext
@param List<UserRecord> users
@param Form form
@template.page.layout(pageContext = pageContext, title = "Users", section = "users", content = @`
  <div class="title"><h1>Users</h1></div>
  <div class="card scroll">
    <table>
      <thead><tr><th>Name</th><th>Groups</th><th>Own grants</th><th>Logs in with</th></tr></thead>
      <tbody>
      @for(UserRecord user : users)
        <tr>
          <td class="name"><a href="${PageUrls.buildUserUrl(user.name())}">${user.name()}</a>
            @if(user.administrator())<span class="badge">administrator</span>@endif
            @if(user.disabled())<span class="badge warning">disabled</span>@endif</td>
          <td>${user.groups().isEmpty() ? "–" : String.join(", ", user.groups())}</td>
          <td>${user.grants().isEmpty() ? "–" : String.join(", ", user.grants().keySet())}</td>
          <td>${user.outside() ? "Outside password" : user.hasPassword() ? "Password" : "No password"}@if(!user.tokens().isEmpty()), ${user.tokens().size()} ${user.tokens().size() == 1 ? "token" : "tokens"}@endif</td>
        </tr>
      @endfor
      </tbody>
    </table>
  </div>
  <form class="card padded" method="post">
    <h2>New user</h2>
    @template.page.error(form = form)
    <div class="fields">
      @template.page.field(form = form, name = "name", label = "Name")
      @template.page.field(form = form, name = "password", label = "Password", secret = true, hint = "At least 8 characters. A program that will use a token needs none.")
    </div>
    <div><button class="primary" name="do" value="create">Create the user</button></div>
  </form>
`)
