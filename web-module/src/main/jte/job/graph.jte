@import io.waybill.JobRecord
@import io.waybill.server.job.group.JobRelations
@import io.waybill.web.job.DependencyGraph
@import io.waybill.web.page.*
@param JobRecord job
@param DependencyGraph graph
@param JobRelations relations
!{int hiddenCount = relations.hiddenDependencyCount(); int dependencyCount = relations.dependencies().size() + hiddenCount;}
@if(dependencyCount > 0 || !graph.dependents().isEmpty())
  <section class="card" aria-label="Dependency graph">
    <div class="bar">
      <h2>Dependency graph</h2>
      @if(dependencyCount > 0)<span class="quiet">It runs once ${dependencyCount == 1 ? "its dependency has" : "all " + dependencyCount + " dependencies have"} ${relations.when().toString()}.</span>@endif
    </div>
    <div class="graph">
      @if(dependencyCount > 0)
        <ul class="dependencies" aria-label="Dependencies">
          @for(var node : graph.dependencies())<li>@template.job.node(node = node)</li>@endfor
          @if(!graph.otherDependencies().isEmpty())
            <li>
              <details class="node">
                <summary>${graph.otherDependencies().size()} more</summary>
                <div class="scroll">@for(var node : graph.otherDependencies())@template.job.node(node = node)@endfor</div>
              </details>
            </li>
          @endif
          @if(hiddenCount > 0)<li><span class="node quiet">${hiddenCount} unknown or not visible to you</span></li>@endif
        </ul>
        <span class="edge"></span>
      @endif
      @template.job.node(node = DependencyGraph.Node.ofJob(job), current = true)
      @if(!graph.dependents().isEmpty())
        <span class="edge"></span>
        <ul class="dependents" aria-label="Dependents">
          @for(var node : graph.dependents())<li>@template.job.node(node = node)</li>@endfor
          @if(graph.hasMoreDependents())<li><a class="node" href="${PageUrls.buildSearchUrl("after", job.id().toString(), "")}">Show all dependents</a></li>@endif
        </ul>
      @endif
    </div>
  </section>
@endif
