-- The actions whose workers have called Attempt.onFailure. Both names are in lower case.
create table handler_action (
  queue varchar not null,
  action varchar not null,
  primary key (queue, action)
);
