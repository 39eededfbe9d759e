@import io.waybill.*
@import io.waybill.web.job.*
@import io.waybill.web.page.*
@import java.util.List
@param PageContext pageContext
@param JobRecord job
@param String waitReason
@param Preview body
@param Preview result
@param Page<JobRecord> children
@param JobWorkflow workflow
@param List<String> destinations
!{String title = DisplayFormat.formatJobTitle(job); boolean showAll = !pageContext.getParameter("all").isEmpty();}
@template.page.layout(pageContext = pageContext, title = title, section = "jobs", content = @`
  @template.page.live(url = pageContext.getUrl(), active = !job.state().isFinished() || workflow.hasUnfinishedHandler(), content = @`
    <form class="title" method="post" action="${PageUrls.buildJobUrl(job.id())}">
      <h1>${title} @template.page.state(state = job.state())</h1>
      @if(pageContext.getCaller().hasRight(Right.OPERATE, job.queue()))
        @for(JobCommand command : JobCommand.values())
          <button name="command" value="${command.getKey()}" disabled="${!command.isApplicableTo(job)}">${DisplayFormat.formatHeading(command.getKey())}</button>
        @endfor
      @endif
      @if(body instanceof Preview.TextContent legible && legible.editable() && pageContext.getCaller().hasRight(Right.SEND, job.queue()))
        <a class="button" href="${PageUrls.buildJobUrl(job.id())}/edit">Edit and resend</a>
      @endif
    </form>
    @if(job.state().isFinished())
      @if(job.error() != null && job.state() != JobState.SUCCEEDED)<p class="banner ${job.state().toString()}">${job.error()}</p>@endif
    @elseif(!waitReason.isEmpty() || job.progress() != null)
      <div class="banner">
        @if(!waitReason.isEmpty())<p id="why">${waitReason}</p>@endif
        @if(job.progress() != null)
          <p class="row"><progress max="100" value="${job.progress().percent()}" aria-label="Progress"></progress>${job.progress().percent()}% ${job.progress().status()}</p>
        @endif
      </div>
    @endif
    @if(workflow.isCompensated() && JobCommand.RETRY.isApplicableTo(job) && job.state() != JobState.SUCCEEDED)
      <p class="banner warning">Its failure handlers were sent. A retry skips the steps that succeeded, so restart from the first step that the handlers undo.</p>
    @endif
    @template.job.graph(job = job, graph = workflow.graph(), relations = workflow.relations())
    <div class="columns">
      <div class="stack">
        @template.job.steps(pageContext = pageContext, job = job, workflow = workflow, showAll = showAll)
        @template.job.handlers(workflow = workflow)
        @template.job.timeline(job = job)
        @template.job.content(title = "Body", content = job.body(), preview = body, url = PageUrls.buildUrl("api/jobs/" + job.id() + "/body"))
        @if(job.state() == JobState.SUCCEEDED)
          @template.job.content(title = "Result", content = job.result(), preview = result, url = PageUrls.buildUrl("api/jobs/" + job.id() + "/result"))
        @endif
        @if(!children.items().isEmpty())
          <section class="card">
            <div class="bar"><h2 class="grow">Children and copies</h2><a href="${PageUrls.buildSearchUrl("parent", job.id().toString(), "")}">Show all</a></div>
            @template.job.table(jobs = children.items())
          </section>
        @endif
      </div>
      <div class="stack">
        @template.job.facts(job = job, group = workflow.relations().group())
        @template.job.signals(pageContext = pageContext, job = job, workflow = workflow, showAll = showAll)
        @if(!destinations.isEmpty())
          <form class="card padded" method="post" action="${PageUrls.buildJobUrl(job.id())}">
            <div class="field">
              <label for="destination">Move to another queue</label>
              <div class="row search">
                <select id="destination" name="queue" required>
                  <option value="">Choose a queue</option>
                  @for(String name : destinations)<option>${name}</option>@endfor
                </select>
                <button name="command" value="move">Move</button>
              </div>
            </div>
          </form>
        @endif
      </div>
    </div>
  `)
`)
