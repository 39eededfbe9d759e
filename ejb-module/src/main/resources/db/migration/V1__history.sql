-- Runs on H2 and PostgreSQL. Times are microseconds since 1970, except where noted.

create table queue_plan (
  name varchar(1000) primary key,
  settings varchar(20000) not null,
  paused_because varchar(2000)
);

create table topic (
  name varchar(1000) primary key
);

create table job (
  id uuid primary key,
  -- A digest of queue, action, submitter and state, so that one index serves all four filters.
  lane bigint not null,
  submitted_at bigint not null,
  changed_at bigint not null,
  body_size bigint not null,
  result_size bigint not null,
  run integer not null,
  body_kind integer not null,
  result_kind integer not null,
  queue varchar not null,
  action varchar not null,
  submitter varchar not null,
  state varchar not null,
  body_type varchar,
  result_type varchar,
  headers bytea,
  story bytea,
  -- Null when too large for the row: it is then in job_content.
  body bytea,
  result bytea
);
create index job_by_lane on job (lane, submitted_at);

create table job_content (
  id uuid not null,
  part integer not null,
  bytes bytea not null,
  primary key (id, part)
);

-- Digests of the values that jobs are searched by, and the times at which they need attention.
create table job_term (
  term bigint not null,
  moment bigint not null,
  job_id uuid not null,
  primary key (term, moment, job_id)
);

create table lane_count (
  lane bigint primary key,
  queue varchar not null,
  action varchar not null,
  submitter varchar not null,
  state varchar not null,
  jobs bigint not null,
  newest bigint not null
);

create table cause_count (
  cause varchar not null,
  queue varchar not null,
  error_type varchar not null,
  site varchar not null,
  message varchar not null,
  jobs bigint not null,
  first_seen bigint not null,
  last_seen bigint not null,
  primary key (cause, queue)
);

create table activity_count (
  epoch_minute bigint not null,
  queue varchar not null,
  measure varchar not null,
  bucket integer not null,
  jobs bigint not null,
  primary key (epoch_minute, queue, measure, bucket)
);

create table parked_event (
  id uuid primary key,
  parked_at bigint not null,
  error varchar not null,
  event bytea not null
);

create table job_order (
  job_id uuid primary key,
  queue varchar not null,
  run integer not null,
  move_to varchar,
  operator varchar not null
);

-- Which of the sends of an idempotency key became the job.
create table key_claim (
  job_id uuid primary key,
  message_id bigint not null
);

-- The messages of never-repeat queues that have started.
create table start_claim (
  job_id uuid not null,
  message_id bigint not null,
  primary key (job_id, message_id)
);
