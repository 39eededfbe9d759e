@import io.waybill.Right
@import io.waybill.Setting
@import io.waybill.web.page.*
@import io.waybill.web.topic.Topic
@param PageContext pageContext
@param Topic topic
@param Form form
@template.page.layout(pageContext = pageContext, title = topic.name(), section = "topics", content = @`
  <div class="title">
    <h1>${topic.name()}</h1>
    @if(pageContext.getCaller().hasRight(Right.SEND, topic.name()))
      <a class="button" href="${PageUrls.buildUrl("send", "topic", topic.name())}">Publish a test message</a>
    @endif
    @if(pageContext.getCaller().hasRight(Right.ADMINISTER, topic.name()))
      <a class="button error" href="${PageUrls.buildTopicUrl(topic.name())}/delete">Delete</a>
    @endif
  </div>
  @template.page.live(url = PageUrls.buildTopicUrl(topic.name()), content = @`
    <div class="card">
      @if(topic.subscriptions().isEmpty())
        <div class="empty"><h2>No subscriptions yet</h2><p>Until there is one, only clients that are listening at the time get a message.</p></div>
      @else
        @template.queue.table(queues = topic.subscriptions())
      @endif
    </div>
  `)
  @if(pageContext.getCaller().hasRight(Right.ADMINISTER, topic.name()))
    <form class="card padded narrow" method="post">
      <h2>New subscription</h2>
      @template.page.error(form = form)
      @template.page.field(form = form, name = "name", label = "Name", hint = "It gets what is published from now on.")
      @template.page.field(form = form, name = "selector", label = "Selector", hint = "A JMS selector, or nothing for every message.", placeholder = "region = 'north'")
      @template.page.flag(form = form, name = "pull", label = "Pull", hint = Setting.PULL.description())
      <div><button class="primary">Subscribe</button></div>
    </form>
  @endif
`)
