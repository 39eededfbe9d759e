-- Settings are a JSON object of texts. Times are seconds since 1970.

create table schedule (
  name varchar(1000) primary key,
  settings varchar not null,
  -- Null while paused.
  next_run bigint,
  -- A run that is decided on, until its job is known to be in the broker.
  unsent_run bigint,
  last_job uuid,
  skipped varchar
);

create table target (
  name varchar(1000) primary key,
  settings varchar not null
);
