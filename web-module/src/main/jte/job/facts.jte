@import io.waybill.*
@import io.waybill.web.page.*
@import java.util.List
@import java.util.TreeMap
@param JobRecord job
@param JobId group
!{var keyNames = List.of(Property.FAIRNESS_KEY, Property.UNIQUE_KEY, Property.DEBOUNCE); var properties = new TreeMap<>(job.properties()); properties.keySet().removeAll(keyNames); properties.keySet().removeAll(List.of(Property.AFTER, Property.JOB_GROUP, Property.FAILED_JOB));}
<section class="card">
  <div class="bar"><h2>Details</h2></div>
  <dl class="facts">
    <dt>Id</dt><dd><code>${job.id().toString()}</code></dd>
    <dt>Queue</dt><dd><a href="${PageUrls.buildQueueUrl(job.queue())}">${job.queue()}</a></dd>
    @if(!job.action().isEmpty())<dt>Action</dt><dd><a href="${PageUrls.buildSearchUrl("action", job.action(), "")}">${job.action()}</a></dd>@endif
    <dt>Submitter</dt><dd>${job.submitter()}</dd>
    <dt>Priority</dt><dd>${job.priority()}</dd>
    @if(job.correlationId() != null)<dt>Correlation ID</dt><dd><a href="${PageUrls.buildSearchUrl("correlationId", job.correlationId(), "")}">${job.correlationId()}</a></dd>@endif
    @if(job.orderKey() != null)<dt>Order key</dt><dd>${job.orderKey()}</dd>@endif
    @for(String name : keyNames)
      !{String value = String.valueOf(job.properties().getOrDefault(name, ""));}
      @if(!value.isBlank())<dt>${DisplayFormat.formatHeading(name)}</dt><dd><a href="${PageUrls.buildSearchUrl("property", name + "=" + value, "")}">${value}</a></dd>@endif
    @endfor
    @if(job.expiresAt() != null)<dt>Start by</dt><dd>@template.page.time(at = job.expiresAt())</dd>@endif
    @if(job.replyTo() != null)<dt>Reply to</dt><dd>${job.replyTo()}</dd>@endif
    @if(job.parent() != null)<dt>Parent</dt><dd><a href="${PageUrls.buildJobUrl(job.parent())}">${job.parent().toString()}</a></dd>@endif
    @if(group != null)<dt>Job group</dt><dd><a href="${PageUrls.buildJobGroupUrl(group)}">${group.toString()}</a></dd>@endif
    @if(job.properties().get(Property.FAILED_JOB) instanceof String failedJob && JobId.isValid(failedJob))
      <dt>Failure handler of</dt><dd><a href="${PageUrls.buildJobUrl(JobId.parse(failedJob))}">${failedJob}</a></dd>
    @endif
    @if(job.publication() != null)<dt>Publication</dt><dd><a href="${PageUrls.buildSearchUrl("publication", job.publication().toString(), "")}">Every subscription's copy</a></dd>@endif
    @if(job.late())<dt>Late</dt><dd>It finished after its caller had left.</dd>@endif
    @if(job.dismissed())<dt>Dismissed</dt><dd>An operator has dealt with it.</dd>@endif
  </dl>
</section>
@if(!properties.isEmpty())
  <section class="card">
    <div class="bar"><h2>Properties</h2></div>
    <dl class="facts">
      @for(var property : properties.entrySet())
        <dt>${property.getKey()}</dt><dd>${String.valueOf(property.getValue())}</dd>
      @endfor
    </dl>
  </section>
@endif
