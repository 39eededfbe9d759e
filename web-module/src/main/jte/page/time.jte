@import java.time.Instant
@param Instant at
@param boolean relative = false
@if(at == null)–@else<time datetime="${at.toString()}" class="${relative ? "relative" : null}">${at.toString()}</time>@endif
