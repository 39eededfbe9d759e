@import io.waybill.BulkOperation.State
@param State state
<span class="badge ${state == State.RUNNING ? "running" : state == State.HELD ? "warning" : state == State.DONE ? "good" : "cancelled"}">${state.toString()}</span>
