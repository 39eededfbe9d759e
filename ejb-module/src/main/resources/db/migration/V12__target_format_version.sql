-- TargetStore converts and encrypts each row of version 1 at startup, which needs the secret key.

alter table target add column format_version integer default 1 not null;
