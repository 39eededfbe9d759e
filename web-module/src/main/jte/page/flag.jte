@import io.waybill.web.page.Form
@param Form form
@param String name
@param String label
@param String hint
<div class="field">
  <label class="row"><input type="checkbox" name="${name}" value="true" checked="${form.getValue(name).equals("true")}" aria-describedby="about-${name}">${label}</label>
  <small id="about-${name}">@if(form.getFieldError(name) != null)<strong class="error">${form.getFieldError(name)}</strong>@endif${hint}</small>
</div>
