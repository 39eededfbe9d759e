@import io.waybill.JobState
@param JobState state
<span class="badge ${state.toString()}">${state.toString()}</span>
