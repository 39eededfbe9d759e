-- Jobs that are in the history and not in the broker.
create table job_hold (
  job_id uuid primary key,
  -- The message that brought the job, which tells a redelivery from a new arrival.
  message_id bigint not null,
  -- 'after' another job, 'collected' for a batch, or 'member' of one.
  kind varchar not null,
  -- The other job, or the batch.
  waits_for uuid,
  queue varchar not null,
  action varchar not null,
  run integer not null,
  held_at bigint not null,
  ready_at bigint not null,
  -- 0 for never.
  expires_at bigint not null
);
create index job_hold_by_target on job_hold (waits_for, held_at);
create index job_hold_by_kind on job_hold (kind, queue, action, held_at);
create index job_hold_by_expiry on job_hold (expires_at);

-- The batches whose items have not all ended.
create table batch (
  id uuid primary key,
  queue varchar not null,
  action varchar not null,
  released_by varchar not null,
  items integer not null,
  -- The held_at of the last item that the latest attempt read.
  read_until bigint not null
);

-- What the latest attempt decided for single items.
create table batch_outcome (
  batch_id uuid not null,
  job_id uuid not null,
  event bytea not null,
  primary key (job_id, batch_id)
);
create index batch_outcome_by_batch on batch_outcome (batch_id);
