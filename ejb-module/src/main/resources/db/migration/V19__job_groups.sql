create table job_group (
  id uuid primary key,
  submitter varchar not null,
  created_at bigint not null,
  changed_at bigint not null,
  -- Increases with every change of the group or of a member.
  version bigint not null,
  sealed boolean not null,
  -- The members that retention has not deleted.
  stored_jobs bigint not null
);
create index job_group_by_stored_jobs on job_group (stored_jobs, changed_at);

create table job_group_count (
  group_id uuid not null references job_group (id) on delete cascade,
  queue varchar not null,
  submitter varchar not null,
  state varchar not null,
  dismissed boolean not null,
  jobs bigint not null,
  primary key (group_id, queue, submitter, state, dismissed)
);

-- A cancellation or retry of a group that is in progress.
create table job_group_operation (
  group_id uuid primary key,
  kind varchar not null,
  operator varchar not null,
  requested_at bigint not null,
  search_cursor varchar
);
