@import io.waybill.web.page.Form
@param Form form
@param String name
@param String label
@param String hint = ""
@param String placeholder = null
@param int rows = 1
@param boolean secret = false
!{var error = form.getFieldError(name); boolean needsReentry = secret && !form.getValue(name).isEmpty();}
<div class="field ${rows > 1 ? "wide" : ""}">
  <label for="field-${name}">${label}</label>
  @if(rows > 1)
    <%-- A browser drops the first line end in a textarea, so one is added. --%>
    <textarea id="field-${name}" name="${name}" rows="${rows}" placeholder="${needsReentry ? "Type them again" : placeholder}" required="${needsReentry}" spellcheck="false" aria-describedby="about-${name}" aria-invalid="${error == null ? null : "true"}" autofocus="${error != null}">${secret ? "" : "\n" + form.getValue(name)}</textarea>
  @else
    <input id="field-${name}" name="${name}" type="${secret ? "password" : "text"}" value="${secret ? null : form.getValue(name)}" placeholder="${needsReentry ? "Type it again" : placeholder}" required="${needsReentry}" autocomplete="${secret ? "new-password" : "off"}" autocapitalize="off" aria-describedby="about-${name}" aria-invalid="${error == null ? null : "true"}" autofocus="${error != null}">
  @endif
  <small id="about-${name}">@if(error != null)<strong class="error">${error}</strong>@endif${hint}</small>
</div>
