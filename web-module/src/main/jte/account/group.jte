@import io.waybill.server.security.account.GroupRecord
@import io.waybill.web.page.*
@param PageContext pageContext
@param GroupRecord group
@param Form form
!{String url = PageUrls.buildGroupUrl(group.name());}
@template.page.layout(pageContext = pageContext, title = group.name(), section = "groups", content = @`
  <div class="title">
    <h1>${group.name()}</h1>
    <span class="grow"></span>
    <a class="button" href="${url}/delete">Delete ${group.name()}</a>
  </div>
  @template.page.error(form = form)
  @template.account.grants(pageContext = pageContext, url = url, grants = group.grants(), form = form, emptyText = "It gives its members no rights yet.")
  <section class="card padded">
    <h2>Members</h2>
    @if(group.members().isEmpty())
      <p class="quiet">None yet. Tick this group on a user's page.</p>
    @else
      <div class="row">@for(String member : group.members())<a href="${PageUrls.buildUserUrl(member)}">${member}</a>@endfor</div>
    @endif
  </section>
`)
