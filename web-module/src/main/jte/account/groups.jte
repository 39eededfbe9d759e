@import io.waybill.server.security.account.GroupRecord
@import io.waybill.web.page.*
@import java.util.List
@param PageContext pageContext
@param List<GroupRecord> groups
@param Form form
@template.page.layout(pageContext = pageContext, title = "Groups", section = "groups", content = @`
  <div class="title"><h1>Groups</h1></div>
  <div class="card scroll">
    @if(groups.isEmpty())
      <div class="empty"><h2>No groups yet</h2><p>A group's grants count for each of its members.</p></div>
    @else
      <table>
        <thead><tr><th>Name</th><th>Members</th><th>Grants</th></tr></thead>
        <tbody>
        @for(GroupRecord group : groups)
          <tr>
            <td class="name"><a href="${PageUrls.buildGroupUrl(group.name())}">${group.name()}</a></td>
            <td>${group.members().size()}</td>
            <td>${group.grants().isEmpty() ? "–" : String.join(", ", group.grants().keySet())}</td>
          </tr>
        @endfor
        </tbody>
      </table>
    @endif
  </div>
  <form class="card padded" method="post">
    <h2>New group</h2>
    @template.page.error(form = form)
    <div class="fields">@template.page.field(form = form, name = "name", label = "Name")</div>
    <div><button class="primary" name="do" value="create">Create the group</button></div>
  </form>
`)
