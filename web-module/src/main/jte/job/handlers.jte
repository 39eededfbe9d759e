@import io.waybill.*
@import io.waybill.web.job.JobWorkflow
@param JobWorkflow workflow
!{var handlerSteps = workflow.listHandlerSteps(); var registeredHandlers = workflow.relations().registeredHandlers(); var sentHandlers = workflow.relations().sentHandlers();}
@if(!handlerSteps.isEmpty() || !registeredHandlers.isEmpty() || !sentHandlers.isEmpty())
  <section class="card" aria-label="Failure handlers">
    <div class="bar"><h2>Failure handlers</h2></div>
    @if(!handlerSteps.isEmpty() || !registeredHandlers.isEmpty())
      <div class="padded">
        <p class="quiet">If the job fails, expires or is interrupted, these run in order. Cancelling it runs none.</p>
        <ol class="handlers">
          @for(StepRecord step : handlerSteps)<li>${step.name().replace("onFailure ", "")}</li>@endfor
          @for(var handler : registeredHandlers)<li>${handler.queue()}/${handler.action()}</li>@endfor
        </ol>
      </div>
    @endif
    @if(!sentHandlers.isEmpty())@template.job.table(jobs = sentHandlers)@endif
  </section>
@endif
