@import io.waybill.*
@import io.waybill.web.page.*
@import java.util.List
@import java.util.Map
@param PageContext pageContext
@param QueueRecord queue
@param List<Setting> settings
@param Form form
!{String pageUrl = PageUrls.buildQueueUrl(queue.name());}
@template.page.layout(pageContext = pageContext, title = queue.name(), section = queue.topic() == null ? "queues" : "topics", content = @`
  @template.page.live(url = pageUrl, content = @`
    <form class="title" method="post" action="${pageUrl}/${queue.paused() ? "resume" : "pause"}">
      <h1>${queue.name()} @template.queue.status(queue = queue)</h1>
      @if(pageContext.getCaller().hasRight(Right.OPERATE, queue.name()))
        <button>${queue.paused() ? "Resume" : "Pause"}</button>
        @if(queue.settings().collects())<button formaction="${pageUrl}/release">Release a batch</button>@endif
      @endif
      @if(queue.topic() == null)
        @if(pageContext.getCaller().hasRight(Right.SEND, queue.name()))
          <a class="button" href="${PageUrls.buildUrl("send", "queue", queue.name())}">Send a test job</a>
        @endif
        <a class="button" href="${PageUrls.buildUrl("connect", "queue", queue.name())}">Connect</a>
      @endif
      @if(pageContext.getCaller().hasRight(Right.OPERATE, queue.name()))
        <a class="button" href="${PageUrls.buildUrl("bulk", "q", "queue:" + queue.name(), "kind", "move")}">Move jobs</a>
        <a class="button" href="${PageUrls.buildUrl("bulk", "q", "queue:" + queue.name(), "kind", "purge")}">Purge</a>
      @endif
      @if(pageContext.getCaller().hasRight(Right.ADMINISTER, queue.name()))
        <a class="button error" href="${pageUrl}/delete">Delete</a>
      @endif
    </form>
    @template.queue.warnings(queue = queue)
    <nav class="tiles" aria-label="Jobs by state">
      @for(JobState state : JobState.values())
        <a class="card" href="${PageUrls.buildSearchUrl("queue", queue.name(), state.toString())}"><span class="dot ${state.toString()}">${DisplayFormat.formatHeading(state.toString())}</span><b>${DisplayFormat.formatNumber(queue.counts().getOrDefault(state, 0L))}</b></a>
      @endfor
    </nav>
    <dl class="card facts">
      <dt>Address</dt><dd><code>${queue.address()}</code></dd>
      @if(queue.topic() != null)<dt>Topic</dt><dd><a href="${PageUrls.buildTopicUrl(queue.topic())}">${queue.topic()}</a></dd>@endif
      @if(queue.oldestWaiting() != null)<dt>Oldest waiting job</dt><dd>Sent @template.page.time(at = queue.oldestWaiting(), relative = true)</dd>@endif
      <dt>Workers</dt>
      <dd>
        @for(String worker : queue.workers())<div>${worker}</div>@else${queue.settings().flag(Setting.PULL) ? "Outside consumers take the jobs." : "None is deployed. Built-in actions still run."}@endfor
      </dd>
    </dl>
  `)
  @template.overview.charts(queue = queue.name())
  <form class="card padded" method="post" action="${pageUrl}"><fieldset class="bare" disabled="${!pageContext.getCaller().hasRight(Right.ADMINISTER, queue.name())}">
    <h2>Settings</h2>
    @template.page.error(form = form)
    <div class="fields">
      @for(Setting setting : settings)
        @if(setting.type() != Setting.Type.FLAG)
          @template.page.field(form = form, name = setting.key(), label = DisplayFormat.formatHeading(setting.key()), hint = setting.description(), placeholder = queue.settings().with(Map.of(setting.key(), "")).text(setting))
        @endif
      @endfor
    </div>
    <div class="fields">
      @for(Setting setting : settings)
        @if(setting.type() == Setting.Type.FLAG)
          @template.page.flag(form = form, name = setting.key(), label = DisplayFormat.formatHeading(setting.key()), hint = setting.description())
        @endif
      @endfor
    </div>
    @if(pageContext.getCaller().hasRight(Right.ADMINISTER, queue.name()))
      <div class="row"><button class="primary">Save the settings</button><span class="quiet">An empty field returns to its default.</span></div>
    @endif
  </fieldset></form>
`)
