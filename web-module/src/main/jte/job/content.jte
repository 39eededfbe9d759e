@import io.waybill.JobRecord
@import io.waybill.web.job.Preview
@import io.waybill.web.page.DisplayFormat
@param String title
@param JobRecord.Content content
@param Preview preview
@param String url
<section class="card" aria-label="${title}">
  <div class="bar">
    <h2>${title}</h2>
    <span class="quiet grow">${content.contentType() == null ? "" : content.contentType() + " · "}${DisplayFormat.formatSize(content.size())}</span>
    @if(content.size() > 0 && !(preview instanceof Preview.Forbidden))<a href="${url}">Download</a>@endif
  </div>
  @if(preview instanceof Preview.TextContent legible)
    <pre tabindex="0"><code>${legible.formatText()}</code></pre>
  @elseif(preview instanceof Preview.Unavailable absent)
    <p class="padded quiet">${absent.reason()}</p>
  @elseif(preview instanceof Preview.Forbidden)
    <p class="padded quiet">Seeing this, the properties and the error text takes the right view-bodies.</p>
  @else
    <img class="preview" src="${url}" alt="${title} of this job">
  @endif
</section>
