-- The last deleted user of each name. A new user of that name gets the next generation.
create table deleted_user (
  name varchar(200) primary key,
  generation integer not null
);

insert into deleted_user
select distinct subject, 0 from audit_entry
where action = 'delete-user' and refusal = '' and char_length(subject) <= 200;
