-- A queue from before retention keeps all that it has, until an operator says otherwise.
update queue_plan
set settings = '{"keepSucceeded":"forever","keepCancelled":"forever","keepExpired":"forever","keepDismissed":"forever",'
    || substring(settings from 2)
where settings like '{"%';

-- No job of the lane that was submitted before this still has a body to remove.
alter table lane_count add column bodies_from bigint default 0 not null;

-- For a publication's key: when to see whether it made any job.
alter table key_claim add column lapses_at bigint;
create index key_claim_by_lapse on key_claim (lapses_at);

-- Finished jobs that an operator is running again, while the history still shows this run.
create table job_pin (
    job_id uuid not null,
    run integer not null,
    pinned_at bigint not null,
    primary key (job_id, pinned_at)
);

-- The alerts that have begun, until their recovery notice is in the broker.
create table alert_episode (
    queue varchar not null,
    kind varchar not null,
    began_at bigint not null,
    -- 'BEGUN', 'TOLD' or 'OVER'.
    stage varchar not null,
    detail varchar not null,
    primary key (queue, kind)
);
