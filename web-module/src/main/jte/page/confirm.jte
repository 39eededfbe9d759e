@import io.waybill.web.page.PageContext
@param PageContext pageContext
@param String title
@param String consequence
@param String cancelUrl
@template.page.layout(pageContext = pageContext, title = title, content = @`
  <form class="card narrow padded" method="post">
    <h1>${title}?</h1>
    <p>${consequence}</p>
    <div class="row"><button class="danger">${title}</button><a class="button" href="${cancelUrl}">Go back</a></div>
  </form>
`)
