create table bulk_operation (
  id uuid primary key,
  kind varchar not null,
  state varchar not null,
  selection varchar not null,
  move_to varchar,
  operator varchar not null,
  created_at bigint not null,
  total integer not null,
  done integer not null,
  skipped integer not null,
  open_jobs integer not null,
  succeeded integer not null,
  failed_again integer not null,
  recent_outcomes integer not null,
  recent_failures integer not null,
  try_first integer not null,
  per_second integer not null,
  paced_until bigint not null,
  note varchar
);

-- The frozen set. A job is taken before it is acted on, and deleted once it is accounted for.
create table bulk_item (
  operation uuid not null,
  taken integer not null,
  place integer not null,
  job_id uuid not null,
  run integer not null,
  primary key (operation, taken, place)
);
