@import gg.jte.Content
@param String url
@param boolean active = true
@param Content content
<div id="live" class="stack" hx-get="${active ? url : null}" hx-trigger="${active ? "every 2s" : null}" hx-select="#live" hx-swap="outerHTML">
  ${content}
</div>
