-- A description is a JSON object. It holds a password only as a hash, and a token only as a digest.

create table user_account (
  name varchar(200) primary key,
  description varchar not null
);

create table user_group (
  name varchar(200) primary key,
  description varchar not null
);

-- One row. A change locks and raises it, and every node watches it.
create table roster_version (
  version bigint not null
);

insert into roster_version values (0);
