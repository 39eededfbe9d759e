@import io.waybill.Right
@import io.waybill.web.page.*
@import io.waybill.web.topic.Topic
@import java.util.List
@param PageContext pageContext
@param List<Topic> topics
@param Form form
@template.page.layout(pageContext = pageContext, title = "Topics", section = "topics", content = @`
  <div class="title"><h1>Topics</h1></div>
  @template.page.live(url = PageUrls.buildUrl("topics"), content = @`
    @for(Topic topic : topics)
      <section class="card">
        <div class="bar"><h2><a href="${PageUrls.buildTopicUrl(topic.name())}">${topic.name()}</a></h2><span class="quiet">${DisplayFormat.formatCount(topic.subscriptions().size(), "subscription")}</span></div>
        @if(!topic.subscriptions().isEmpty())
          @template.queue.table(queues = topic.subscriptions())
        @endif
      </section>
    @else
      <div class="card empty"><h2>No topics yet</h2><p>A topic gives each of its subscriptions a copy of every  message.</p></div>
    @endfor
  `)
  @if(pageContext.getCaller().hasRightOnAny(Right.ADMINISTER))
    <form class="card padded narrow" method="post">
      <h2>New topic</h2>
      @template.page.error(form = form)
      @template.page.field(form = form, name = "name", label = "Name", hint = "Letters, digits, hyphens, underscores and dots.")
      <div><button class="primary">Create the topic</button></div>
    </form>
  @endif
`)
