@import io.waybill.server.facade.ConnectionsBean.*
@import io.waybill.web.page.*
@import java.util.List
@param PageContext pageContext
@param List<DeployedWorker> workers
@param List<ConnectedClient> clients
@template.page.layout(pageContext = pageContext, title = "Workers", section = "workers", content = @`
  <div class="title"><h1>Workers</h1></div>
  @template.page.live(url = PageUrls.buildUrl("workers"), content = @`
    <section class="card" aria-label="Deployed workers">
      @if(workers.isEmpty())
        <div class="empty"><h2>No worker is deployed</h2><p>The built-in actions run without one. <a href="/waybill/connect">See how to write a worker.</a></p></div>
      @else
        <div class="bar"><h2>Deployed on this node</h2></div>
        <div class="scroll" tabindex="0">
          <table>
            <thead><tr><th>Queue</th><th>Action</th><th class="roomy">Method</th><th class="roomy">Transaction</th><th class="number">Running</th></tr></thead>
            <tbody>
            @for(DeployedWorker worker : workers)
              <tr>
                <td class="name">@if(worker.queue().contains("*"))${worker.queue()}@else<a href="${PageUrls.buildQueueUrl(worker.queue())}">${worker.queue()}</a>@endif</td>
                <td>@if(worker.action().isEmpty())<span class="quiet">any</span>@else<a href="${PageUrls.buildSearchUrl("action", worker.action(), "")}">${worker.action()}</a>@endif</td>
                <td class="roomy"><code>${worker.method()}</code></td>
                <td class="roomy ${worker.transactional() ? "" : "quiet"}">${worker.transactional() ? "XA" : "none"}</td>
                <td class="number ${worker.running() == 0 ? "quiet" : ""}">${worker.running()}</td>
              </tr>
            @endfor
            </tbody>
          </table>
        </div>
      @endif
    </section>
    <section class="card" aria-label="Connected clients">
      @if(clients.isEmpty())
        <div class="empty"><h2>No client is connected</h2><p>JMS and STOMP clients appear here for as long as they stay connected.</p></div>
      @else
        <div class="bar"><h2>Connected clients</h2></div>
        <div class="scroll" tabindex="0">
          <table>
            <thead><tr><th>Login</th><th>Client ID</th><th>Protocol</th><th>From</th><th>Consumes</th><th class="number">Connected</th></tr></thead>
            <tbody>
            @for(ConnectedClient client : clients)
              <tr>
                <td>${client.login()}</td>
                <td>${client.clientId() == null ? "–" : client.clientId()}</td>
                <td>${client.protocol()}</td>
                <td>${client.from() == null ? "inside the server" : client.from()}</td>
                <td>@for(String queue : client.consumes())<div>${queue}</div>@else<span class="quiet">nothing</span>@endfor</td>
                <td class="number">@template.page.time(at = client.since(), relative = true)</td>
              </tr>
            @endfor
            </tbody>
          </table>
        </div>
      @endif
    </section>
  `)
`)
