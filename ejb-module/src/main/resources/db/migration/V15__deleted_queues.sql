-- The settings that govern the history of a queue that no longer exists.
create table deleted_queue (
  name varchar(1000) primary key,
  -- Null if the settings are unknown; deleted_at is then when the history was first found.
  settings varchar(20000),
  deleted_at bigint not null
);
