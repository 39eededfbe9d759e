create table audit_entry (
  id uuid primary key,
  moment bigint not null,
  caller varchar not null,
  action varchar not null,
  subject varchar not null,
  detail varchar not null,
  refusal varchar not null
);
create index audit_entry_by_moment on audit_entry (moment desc);

-- The queues that an operation's jobs are in, one to a line. Null where that is not known.
alter table bulk_operation add column queues varchar;
