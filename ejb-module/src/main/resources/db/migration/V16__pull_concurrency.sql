-- Concurrency now limits pull queues too. Those that have the former default, 8, stay unlimited.
update queue_plan set settings = replace(settings, '"concurrency":"8"', '"concurrency":"0"')
where settings like '%"pull":"true"%';
