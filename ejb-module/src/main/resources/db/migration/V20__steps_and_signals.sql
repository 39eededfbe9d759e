-- name_key is the name in lower case. Times are microseconds since 1970.
create table job_step (
  job_id uuid not null,
  name_key varchar not null,
  -- The timestamp of the event that the row holds.
  changed_at bigint not null,
  step bytea not null,
  -- Null unless the step has succeeded, and after the queue's keepBodies.
  body bytea,
  primary key (job_id, name_key)
);

create table job_signal (
  job_id uuid not null,
  name_key varchar not null,
  -- The digest of job_id and name_key that a hold waits for.
  signal_key uuid not null unique,
  name varchar not null,
  sender varchar not null,
  sent_at bigint not null,
  -- Null after the queue's keepBodies.
  body bytea,
  primary key (job_id, name_key)
);

-- The jobs whose outcome a step of job_id has yet to read, and that retention therefore skips.
create table awaited_job (
  job_id uuid not null,
  awaited_id uuid not null,
  name_key varchar not null,
  primary key (job_id, name_key),
  foreign key (job_id, name_key) references job_step (job_id, name_key) on delete cascade
);
create index awaited_job_by_id on awaited_job (awaited_id);
