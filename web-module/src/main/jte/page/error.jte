@import io.waybill.web.page.Form
@param Form form
@if(form.getGeneralError() != null)
  <p class="banner bad" role="alert">${form.getGeneralError()}</p>
@endif
