-- A hold of kind 'after' waits for the condition in its headers. The job may have started.
alter table job_hold add column attempt integer default 1 not null;
-- Null if they are those of the job's row.
alter table job_hold add column headers bytea;
-- When the hold must be evaluated although nothing has changed: at first, and at its deadlines.
alter table job_hold add column check_at bigint default 0 not null;
create index job_hold_by_check on job_hold (check_at);
drop index job_hold_by_expiry;
alter table job_hold drop column dependencies_verified;

drop index job_dependency_by_dependency;
create index job_dependency_by_dependency on job_dependency (dependency_id, job_id);

-- The jobs, job groups and signals that have changed, and whose dependents must be evaluated.
create table hold_wakeup (
  created_at bigint not null,
  dependency_id uuid not null,
  -- The last dependent that was evaluated, if they take several chunks.
  last_job_id uuid,
  primary key (created_at, dependency_id)
);

-- The jobs and job groups whose results an unfinished job may still read.
create table dependency_pin (
  dependency_id uuid primary key,
  dependent_count bigint not null
);

-- The index of expiry times. The broker expires queued jobs, and check_at expires held ones.
delete from job_term where term = 1;
