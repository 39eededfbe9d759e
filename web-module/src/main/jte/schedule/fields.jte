@import io.waybill.web.page.Form
@param Form form
@template.page.field(form = form, name = "cron", label = "When", hint = "A cron expression, like 30 2 * * MON-FRI.")
@template.page.field(form = form, name = "zone", label = "Time zone", hint = "Like Europe/Berlin.", placeholder = "UTC")
@template.page.field(form = form, name = "queue", label = "Queue")
@template.page.field(form = form, name = "action", label = "Action")
@template.page.field(form = form, name = "contentType", label = "Content type")
@template.page.field(form = form, name = "missed", label = "Missed runs", hint = "once makes them up with one run; skip drops them.", placeholder = "once")
@template.page.field(form = form, name = "grace", label = "Grace", hint = "How late a run may be before it counts as missed.", placeholder = "1m")
@template.page.field(form = form, name = "overlap", label = "Overlap", hint = "skip or allow a run while the last job is unfinished.", placeholder = "skip")
@template.page.field(form = form, name = "body", label = "Body", rows = 3)
@template.page.field(form = form, name = "property", label = "Properties", rows = 2, hint = "One name=value on each line.", placeholder = "target=carrier")
