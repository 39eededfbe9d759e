@param String text
@if(!text.isEmpty())
  <p class="banner good" role="status">Copy the token now. It is never shown again. <code id="new-token" class="secret">${text}</code></p>
@endif
