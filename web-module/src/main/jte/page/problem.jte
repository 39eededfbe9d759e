@import io.waybill.web.http.Problem
@import io.waybill.web.page.PageContext
@param PageContext pageContext
@param Problem problem
@template.page.layout(pageContext = pageContext, title = problem.getTitle(), content = @`
  <section class="card empty">
    <h1>${problem.getTitle()}</h1>
    <p>${problem.detail()}</p>
    <a class="button" href="/waybill/">Go to the overview</a>
  </section>
`)
