@import io.waybill.web.job.DependencyGraph
@param DependencyGraph.Node node
@param boolean current = false
<a class="node ${node.stateClass()}" href="${node.url()}" title="${node.title()}" aria-current="${current ? "page" : null}"><b>${node.title()}</b><small>${node.detail()}</small></a>
