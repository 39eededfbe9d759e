-- The jobs that a hold of kind 'after' waits for. job_hold.waits_for now names only a batch.
create table job_dependency (
  job_id uuid not null references job_hold (job_id) on delete cascade,
  dependency_id uuid not null,
  primary key (job_id, dependency_id)
);
create index job_dependency_by_dependency on job_dependency (dependency_id);

insert into job_dependency (job_id, dependency_id)
select job_id, waits_for from job_hold where kind = 'after' and waits_for is not null;
update job_hold set waits_for = null where kind = 'after';

-- True once every dependency is in the history and visible to the held job's submitter.
alter table job_hold add column dependencies_verified boolean default false not null;
