-- {"storedAt":"2026-12-29T02:29:42.735Z","chats":{"finished":"ses_9fagmx0v1ifd0vxu","waiting":"ses_vmdh593uus4c8its","inRun":"ses_z9jpjjm4k1ujji48"},"token":"sluice_48fd060b2cf90232f46729310358476136a45e51ca5cd033","scheduleId":"sch_zy83ti7b2ny7ws5i","runId":"run_nip21zsu4pbjaevj"}
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA graphile_worker;
CREATE TYPE graphile_worker.job_spec AS (
	identifier text,
	payload json,
	queue_name text,
	run_at timestamp with time zone,
	max_attempts smallint,
	job_key text,
	priority smallint,
	flags text[]
);
CREATE TYPE public.role AS ENUM (
    'owner',
    'admin',
    'member'
);


SET default_tablespace = '';

SET default_table_access_method = heap;
CREATE TABLE graphile_worker._private_jobs (
    id bigint NOT NULL,
    job_queue_id integer,
    task_id integer NOT NULL,
    payload json DEFAULT '{}'::json NOT NULL,
    priority smallint DEFAULT 0 NOT NULL,
    run_at timestamp with time zone DEFAULT now() NOT NULL,
    attempts smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    last_error text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    key text,
    locked_at timestamp with time zone,
    locked_by text,
    revision integer DEFAULT 0 NOT NULL,
    flags jsonb,
    is_available boolean GENERATED ALWAYS AS (((locked_at IS NULL) AND (attempts < max_attempts))) STORED NOT NULL,
    CONSTRAINT jobs_key_check CHECK (((length(key) > 0) AND (length(key) <= 512))),
    CONSTRAINT jobs_max_attempts_check CHECK ((max_attempts >= 1))
);
CREATE FUNCTION graphile_worker.add_job(identifier text, payload json DEFAULT NULL::json, queue_name text DEFAULT NULL::text, run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, max_attempts integer DEFAULT NULL::integer, job_key text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, flags text[] DEFAULT NULL::text[], job_key_mode text DEFAULT 'replace'::text) RETURNS graphile_worker._private_jobs
    LANGUAGE plpgsql
    AS $$
declare
  v_job "graphile_worker"._private_jobs;
begin
  if (job_key is null or job_key_mode is null or job_key_mode in ('replace', 'preserve_run_at')) then
    select * into v_job
    from "graphile_worker".add_jobs(
      ARRAY[(
        identifier,
        payload,
        queue_name,
        run_at,
        max_attempts::smallint,
        job_key,
        priority::smallint,
        flags
      )::"graphile_worker".job_spec],
      (job_key_mode = 'preserve_run_at')
    )
    limit 1;
    return v_job;
  elsif job_key_mode = 'unsafe_dedupe' then
    -- Ensure all the tasks exist
    insert into "graphile_worker"._private_tasks as tasks (identifier)
    values (add_job.identifier)
    on conflict do nothing;
    -- Ensure all the queues exist
    if add_job.queue_name is not null then
      insert into "graphile_worker"._private_job_queues as job_queues (queue_name)
      values (add_job.queue_name)
      on conflict do nothing;
    end if;
    -- Insert job, but if one already exists then do nothing, even if the
    -- existing job has already started (and thus represents an out-of-date
    -- world state). This is dangerous because it means that whatever state
    -- change triggered this add_job may not be acted upon (since it happened
    -- after the existing job started executing, but no further job is being
    -- scheduled), but it is useful in very rare circumstances for
    -- de-duplication. If in doubt, DO NOT USE THIS.
    insert into "graphile_worker"._private_jobs as jobs (
      job_queue_id,
      task_id,
      payload,
      run_at,
      max_attempts,
      key,
      priority,
      flags
    )
      select
        job_queues.id,
        tasks.id,
        coalesce(add_job.payload, '{}'::json),
        coalesce(add_job.run_at, now()),
        coalesce(add_job.max_attempts::smallint, 25::smallint),
        add_job.job_key,
        coalesce(add_job.priority::smallint, 0::smallint),
        (
          select jsonb_object_agg(flag, true)
          from unnest(add_job.flags) as item(flag)
        )
      from "graphile_worker"._private_tasks as tasks
      left join "graphile_worker"._private_job_queues as job_queues
      on job_queues.queue_name = add_job.queue_name
      where tasks.identifier = add_job.identifier
    on conflict (key)
      -- Bump the updated_at so that there's something to return
      do update set
        revision = jobs.revision + 1,
        updated_at = now()
      returning *
      into v_job;
    if v_job.revision = 0 then
      perform pg_notify('jobs:insert', '{"r":' || random()::text || ',"count":1}');
    end if;
    return v_job;
  else
    raise exception 'Invalid job_key_mode value, expected ''replace'', ''preserve_run_at'' or ''unsafe_dedupe''.' using errcode = 'GWBKM';
  end if;
end;
$$;
CREATE FUNCTION graphile_worker.add_jobs(specs graphile_worker.job_spec[], job_key_preserve_run_at boolean DEFAULT false) RETURNS SETOF graphile_worker._private_jobs
    LANGUAGE plpgsql
    AS $$
begin
  -- Ensure all the tasks exist
  insert into "graphile_worker"._private_tasks as tasks (identifier)
  select distinct spec.identifier
  from unnest(specs) spec
  on conflict do nothing;
  -- Ensure all the queues exist
  insert into "graphile_worker"._private_job_queues as job_queues (queue_name)
  select distinct spec.queue_name
  from unnest(specs) spec
  where spec.queue_name is not null
  on conflict do nothing;
  -- Ensure any locked jobs have their key cleared - in the case of locked
  -- existing job create a new job instead as it must have already started
  -- executing (i.e. it's world state is out of date, and the fact add_job
  -- has been called again implies there's new information that needs to be
  -- acted upon).
  update "graphile_worker"._private_jobs as jobs
  set
    key = null,
    attempts = jobs.max_attempts,
    updated_at = now()
  from unnest(specs) spec
  where spec.job_key is not null
  and jobs.key = spec.job_key
  and is_available is not true;

  -- WARNING: this count is not 100% accurate; 'on conflict' clause will cause it to be an overestimate
  perform pg_notify('jobs:insert', '{"r":' || random()::text || ',"count":' || array_length(specs, 1)::text || '}');

  -- TODO: is there a risk that a conflict could occur depending on the
  -- isolation level?
  return query insert into "graphile_worker"._private_jobs as jobs (
    job_queue_id,
    task_id,
    payload,
    run_at,
    max_attempts,
    key,
    priority,
    flags
  )
    select
      job_queues.id,
      tasks.id,
      coalesce(spec.payload, '{}'::json),
      coalesce(spec.run_at, now()),
      coalesce(spec.max_attempts, 25),
      spec.job_key,
      coalesce(spec.priority, 0),
      (
        select jsonb_object_agg(flag, true)
        from unnest(spec.flags) as item(flag)
      )
    from unnest(specs) spec
    inner join "graphile_worker"._private_tasks as tasks
    on tasks.identifier = spec.identifier
    left join "graphile_worker"._private_job_queues as job_queues
    on job_queues.queue_name = spec.queue_name
  on conflict (key) do update set
    job_queue_id = excluded.job_queue_id,
    task_id = excluded.task_id,
    payload =
      case
      when json_typeof(jobs.payload) = 'array' and json_typeof(excluded.payload) = 'array' then
        (jobs.payload::jsonb || excluded.payload::jsonb)::json
      else
        excluded.payload
      end,
    max_attempts = excluded.max_attempts,
    run_at = (case
      when job_key_preserve_run_at is true and jobs.attempts = 0 then jobs.run_at
      else excluded.run_at
    end),
    priority = excluded.priority,
    revision = jobs.revision + 1,
    flags = excluded.flags,
    -- always reset error/retry state
    attempts = 0,
    last_error = null,
    updated_at = now()
  where jobs.locked_at is null
  returning *;
end;
$$;
CREATE FUNCTION graphile_worker.complete_jobs(job_ids bigint[]) RETURNS SETOF graphile_worker._private_jobs
    LANGUAGE sql
    AS $$
  delete from "graphile_worker"._private_jobs as jobs
    where id = any(job_ids)
    and (
      locked_at is null
    or
      locked_at < now() - interval '4 hours'
    )
    returning *;
$$;
CREATE FUNCTION graphile_worker.force_unlock_workers(worker_ids text[]) RETURNS void
    LANGUAGE sql
    AS $$
update "graphile_worker"._private_jobs as jobs
set locked_at = null, locked_by = null
where locked_by = any(worker_ids);
update "graphile_worker"._private_job_queues as job_queues
set locked_at = null, locked_by = null
where locked_by = any(worker_ids);
$$;
CREATE FUNCTION graphile_worker.permanently_fail_jobs(job_ids bigint[], error_message text DEFAULT NULL::text) RETURNS SETOF graphile_worker._private_jobs
    LANGUAGE sql
    AS $$
  update "graphile_worker"._private_jobs as jobs
    set
      last_error = coalesce(error_message, 'Manually marked as failed'),
      attempts = max_attempts,
      updated_at = now()
    where id = any(job_ids)
    and (
      locked_at is null
    or
      locked_at < NOW() - interval '4 hours'
    )
    returning *;
$$;
CREATE FUNCTION graphile_worker.remove_job(job_key text) RETURNS graphile_worker._private_jobs
    LANGUAGE plpgsql STRICT
    AS $$
declare
  v_job "graphile_worker"._private_jobs;
begin
  -- Delete job if not locked
  delete from "graphile_worker"._private_jobs as jobs
    where key = job_key
    and (
      locked_at is null
    or
      locked_at < NOW() - interval '4 hours'
    )
  returning * into v_job;
  if not (v_job is null) then
    perform pg_notify('jobs:insert', '{"r":' || random()::text || ',"count":-1}');
    return v_job;
  end if;
  -- Otherwise prevent job from retrying, and clear the key
  update "graphile_worker"._private_jobs as jobs
  set
    key = null,
    attempts = jobs.max_attempts,
    updated_at = now()
  where key = job_key
  returning * into v_job;
  return v_job;
end;
$$;
CREATE FUNCTION graphile_worker.reschedule_jobs(job_ids bigint[], run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, priority integer DEFAULT NULL::integer, attempts integer DEFAULT NULL::integer, max_attempts integer DEFAULT NULL::integer) RETURNS SETOF graphile_worker._private_jobs
    LANGUAGE sql
    AS $$
  update "graphile_worker"._private_jobs as jobs
    set
      run_at = coalesce(reschedule_jobs.run_at, jobs.run_at),
      priority = coalesce(reschedule_jobs.priority::smallint, jobs.priority),
      attempts = coalesce(reschedule_jobs.attempts::smallint, jobs.attempts),
      max_attempts = coalesce(reschedule_jobs.max_attempts::smallint, jobs.max_attempts),
      updated_at = now()
    where id = any(job_ids)
    and (
      locked_at is null
    or
      locked_at < NOW() - interval '4 hours'
    )
    returning *;
$$;
CREATE TABLE graphile_worker._private_job_queues (
    id integer NOT NULL,
    queue_name text NOT NULL,
    locked_at timestamp with time zone,
    locked_by text,
    is_available boolean GENERATED ALWAYS AS ((locked_at IS NULL)) STORED NOT NULL,
    CONSTRAINT job_queues_queue_name_check CHECK ((length(queue_name) <= 128))
);
CREATE TABLE graphile_worker._private_known_crontabs (
    identifier text NOT NULL,
    known_since timestamp with time zone NOT NULL,
    last_execution timestamp with time zone
);
CREATE TABLE graphile_worker._private_tasks (
    id integer NOT NULL,
    identifier text NOT NULL,
    CONSTRAINT tasks_identifier_check CHECK ((length(identifier) <= 128))
);
ALTER TABLE graphile_worker._private_job_queues ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME graphile_worker.job_queues_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE VIEW graphile_worker.jobs AS
 SELECT jobs.id,
    job_queues.queue_name,
    tasks.identifier AS task_identifier,
    jobs.priority,
    jobs.run_at,
    jobs.attempts,
    jobs.max_attempts,
    jobs.last_error,
    jobs.created_at,
    jobs.updated_at,
    jobs.key,
    jobs.locked_at,
    jobs.locked_by,
    jobs.revision,
    jobs.flags
   FROM ((graphile_worker._private_jobs jobs
     JOIN graphile_worker._private_tasks tasks ON ((tasks.id = jobs.task_id)))
     LEFT JOIN graphile_worker._private_job_queues job_queues ON ((job_queues.id = jobs.job_queue_id)));
ALTER TABLE graphile_worker._private_jobs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME graphile_worker.jobs_id_seq1
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE graphile_worker.migrations (
    id integer NOT NULL,
    ts timestamp with time zone DEFAULT now() NOT NULL,
    breaking boolean DEFAULT false NOT NULL
);
ALTER TABLE graphile_worker._private_tasks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME graphile_worker.tasks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public._prisma_migrations (
    id character varying(36) NOT NULL,
    checksum character varying(64) NOT NULL,
    finished_at timestamp with time zone,
    migration_name character varying(255) NOT NULL,
    logs text,
    rolled_back_at timestamp with time zone,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    applied_steps_count integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.accounts (
    id text NOT NULL,
    user_id text NOT NULL,
    account_id text NOT NULL,
    provider_id text NOT NULL,
    password text,
    access_token text,
    refresh_token text,
    id_token text,
    scope text,
    access_token_expires_at timestamp(3) with time zone,
    refresh_token_expires_at timestamp(3) with time zone,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    updated_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.api_tokens (
    id text NOT NULL,
    user_id text NOT NULL,
    name text NOT NULL,
    hash text NOT NULL,
    ending text NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    last_used_at timestamp(3) with time zone,
    app_id text
);
CREATE TABLE public.app_versions (
    app_id text NOT NULL,
    version integer NOT NULL,
    yaml text NOT NULL,
    author_id text NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.approvals (
    id text NOT NULL,
    stream_id text NOT NULL,
    session_id text NOT NULL,
    user_id text NOT NULL,
    call_id text NOT NULL,
    tool text NOT NULL,
    params json NOT NULL,
    reason text NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    expires_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.apps (
    id text NOT NULL,
    name text NOT NULL,
    description text DEFAULT ''::text NOT NULL,
    version integer NOT NULL,
    updated_at timestamp(3) with time zone NOT NULL,
    deleted_at timestamp(3) with time zone
);
CREATE TABLE public.arrival_keys (
    key text NOT NULL,
    session_id text NOT NULL,
    turn_id text NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.attachments (
    id text NOT NULL,
    user_id text NOT NULL,
    stream_id text NOT NULL,
    name text NOT NULL,
    size integer NOT NULL,
    content bytea NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.browser_sessions (
    id text NOT NULL,
    token text NOT NULL,
    user_id text NOT NULL,
    ip_address text,
    user_agent text,
    expires_at timestamp(3) with time zone NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    updated_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.channels (
    id text NOT NULL,
    app_id text NOT NULL,
    provider text NOT NULL,
    due_at timestamp(3) with time zone
);
CREATE TABLE public.contacts (
    user_id text NOT NULL,
    email text,
    phone text
);
CREATE TABLE public.credentials (
    id text NOT NULL,
    name text NOT NULL,
    app_id text NOT NULL,
    user_id text NOT NULL,
    provider text,
    base_url text,
    sealed_key bytea NOT NULL,
    updated_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.database_connections (
    session_id text NOT NULL,
    name text NOT NULL,
    params json NOT NULL
);
CREATE TABLE public.delegations (
    turn_id text NOT NULL,
    session_id text NOT NULL,
    asker_id text NOT NULL,
    blocks_id text,
    announces boolean DEFAULT false NOT NULL,
    task text NOT NULL,
    status text DEFAULT 'running'::text NOT NULL,
    reply text DEFAULT ''::text NOT NULL,
    error text,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.deliveries (
    id text NOT NULL,
    place bigint NOT NULL,
    app_id text NOT NULL,
    provider text NOT NULL,
    user_id text NOT NULL,
    session_id text NOT NULL,
    status text NOT NULL,
    message json,
    attempts integer DEFAULT 0 NOT NULL,
    error text,
    due_at timestamp(3) with time zone,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE SEQUENCE public.deliveries_place_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.deliveries_place_seq OWNED BY public.deliveries.place;
CREATE TABLE public.events (
    stream_id text NOT NULL,
    seq integer NOT NULL,
    type text NOT NULL,
    at timestamp(3) with time zone NOT NULL,
    data json NOT NULL,
    hash bytea NOT NULL,
    entry json,
    terms tsvector
);
CREATE TABLE public.first_steps (
    user_id text NOT NULL,
    step text NOT NULL
);
CREATE TABLE public.hook_tallies (
    app_id text NOT NULL,
    hook_id text NOT NULL,
    scope text NOT NULL,
    fires integer DEFAULT 0 NOT NULL,
    last_fired_at timestamp(3) with time zone
);
CREATE TABLE public.knowledge_files (
    id text NOT NULL,
    app_id text NOT NULL,
    collection text NOT NULL,
    name text NOT NULL,
    bytes integer NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.knowledge_passages (
    file_id text NOT NULL,
    "position" integer NOT NULL,
    text text NOT NULL,
    words tsvector NOT NULL
);
CREATE TABLE public.mcp_tool_lists (
    app_id text NOT NULL,
    server_id text NOT NULL,
    fingerprint text NOT NULL,
    tools json,
    error text,
    checked_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.memory_notes (
    session_id text NOT NULL,
    kind text NOT NULL,
    number integer NOT NULL,
    text text NOT NULL,
    detail text DEFAULT ''::text NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL
);
CREATE TABLE public.message_keys (
    session_id text NOT NULL,
    key text NOT NULL,
    turn_id text NOT NULL,
    seq integer NOT NULL
);
CREATE TABLE public.notifications (
    id text NOT NULL,
    user_id text NOT NULL,
    session_id text,
    title text NOT NULL,
    message text NOT NULL,
    level text NOT NULL,
    tag text,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    read_at timestamp(3) with time zone,
    attachment_id text,
    run_id text
);
CREATE TABLE public.password_links (
    user_id text NOT NULL,
    hash text NOT NULL,
    maker_id text NOT NULL,
    expires_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.password_tries (
    key text NOT NULL,
    count integer NOT NULL,
    ends_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.pipeline_versions (
    pipeline_id text NOT NULL,
    version integer NOT NULL,
    text text NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.pipelines (
    id text NOT NULL,
    user_id text NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    updated_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.preferences (
    key text NOT NULL,
    value jsonb NOT NULL
);
CREATE TABLE public.preview_events (
    id bigint NOT NULL,
    session_id text NOT NULL,
    type text NOT NULL,
    data json NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE SEQUENCE public.preview_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.preview_events_id_seq OWNED BY public.preview_events.id;
CREATE TABLE public.preview_values (
    session_id text NOT NULL,
    channel text NOT NULL,
    key text NOT NULL,
    value json NOT NULL
);
CREATE TABLE public.rate_marks (
    id bigint NOT NULL,
    app_id text NOT NULL,
    key text NOT NULL,
    at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE SEQUENCE public.rate_marks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.rate_marks_id_seq OWNED BY public.rate_marks.id;
CREATE TABLE public.read_marks (
    schedule_id text NOT NULL,
    session_id text NOT NULL,
    seq integer NOT NULL
);
CREATE TABLE public.runs (
    id text NOT NULL,
    user_id text NOT NULL,
    name text NOT NULL,
    trigger text NOT NULL,
    app_id text,
    session_id text,
    schedule_id text,
    pipeline_id text,
    due_at timestamp(3) with time zone,
    ending text,
    error text,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    ended_at timestamp(3) with time zone
);
CREATE TABLE public.schedules (
    id text NOT NULL,
    user_id text NOT NULL,
    name text NOT NULL,
    definition json NOT NULL,
    agent jsonb,
    pipeline_id text,
    pipeline_version integer,
    timed_at timestamp(3) with time zone NOT NULL,
    status text NOT NULL,
    next_run_at timestamp(3) with time zone,
    runs_started integer DEFAULT 0 NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public.seen_files (
    session_id text NOT NULL,
    path text NOT NULL
);
CREATE TABLE public.sessions (
    id text NOT NULL,
    name text DEFAULT ''::text NOT NULL,
    app_id text NOT NULL,
    agent_id text,
    user_id text NOT NULL,
    workdir text,
    model text,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    active_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    deleted_at timestamp(3) with time zone,
    ended_at timestamp(3) with time zone,
    instructions text,
    made_by_app text,
    parent_id text,
    client text,
    client_key text
);
CREATE TABLE public.shared_chats (
    key text NOT NULL,
    session_id text NOT NULL
);
CREATE TABLE public.skipped_slots (
    schedule_id text NOT NULL,
    due_at timestamp(3) with time zone NOT NULL,
    reason text NOT NULL,
    through timestamp(3) with time zone
);
CREATE TABLE public.streams (
    id text NOT NULL,
    seq integer DEFAULT 0 NOT NULL,
    hash bytea NOT NULL,
    epoch integer DEFAULT 0 NOT NULL,
    status text DEFAULT 'idle'::text NOT NULL,
    owner text,
    poked boolean DEFAULT false NOT NULL
);
CREATE TABLE public.users (
    id text NOT NULL,
    name text NOT NULL,
    email text NOT NULL,
    email_verified boolean DEFAULT false NOT NULL,
    image text,
    role public.role DEFAULT 'member'::public.role NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    updated_at timestamp(3) with time zone NOT NULL,
    removed_at timestamp(3) with time zone
);
CREATE TABLE public.verifications (
    id text NOT NULL,
    identifier text NOT NULL,
    value text NOT NULL,
    expires_at timestamp(3) with time zone NOT NULL,
    created_at timestamp(3) with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    updated_at timestamp(3) with time zone NOT NULL
);
CREATE TABLE public.workspace_appends (
    session_id text NOT NULL,
    path text NOT NULL,
    generation integer NOT NULL,
    "position" integer NOT NULL,
    text text NOT NULL
);
CREATE TABLE public.workspace_files (
    session_id text NOT NULL,
    path text NOT NULL,
    head text NOT NULL,
    generation integer DEFAULT 0 NOT NULL,
    size integer NOT NULL,
    updated_at timestamp(3) with time zone NOT NULL
);
ALTER TABLE ONLY public.deliveries ALTER COLUMN place SET DEFAULT nextval('public.deliveries_place_seq'::regclass);
ALTER TABLE ONLY public.preview_events ALTER COLUMN id SET DEFAULT nextval('public.preview_events_id_seq'::regclass);
ALTER TABLE ONLY public.rate_marks ALTER COLUMN id SET DEFAULT nextval('public.rate_marks_id_seq'::regclass);
INSERT INTO graphile_worker._private_jobs OVERRIDING SYSTEM VALUE VALUES (3, NULL, 1, '{"streamId":"ses_vmdh593uus4c8its"}', 0, '2026-12-29 03:29:41.688+00', 0, 25, NULL, '2026-12-29 02:29:40.692522+00', '2026-12-29 02:29:40.692522+00', NULL, NULL, NULL, 0, NULL, DEFAULT);
INSERT INTO graphile_worker._private_jobs OVERRIDING SYSTEM VALUE VALUES (4, NULL, 3, '{"scheduleId":"sch_zy83ti7b2ny7ws5i"}', 0, '2026-12-29 02:34:40.813975+00', 0, 25, NULL, '2026-12-29 02:29:40.883825+00', '2026-12-29 02:29:40.883825+00', 'sch_zy83ti7b2ny7ws5i', NULL, NULL, 0, NULL, DEFAULT);
INSERT INTO graphile_worker._private_tasks OVERRIDING SYSTEM VALUE VALUES (1, 'advance');
INSERT INTO graphile_worker._private_tasks OVERRIDING SYSTEM VALUE VALUES (2, 'applyRetention');
INSERT INTO graphile_worker._private_tasks OVERRIDING SYSTEM VALUE VALUES (3, 'startDueRun');
INSERT INTO graphile_worker._private_tasks OVERRIDING SYSTEM VALUE VALUES (4, 'mailNotification');
INSERT INTO graphile_worker.migrations VALUES (1, '2026-12-29 02:29:13.463324+00', true);
INSERT INTO graphile_worker.migrations VALUES (2, '2026-12-29 02:29:13.537981+00', false);
INSERT INTO graphile_worker.migrations VALUES (3, '2026-12-29 02:29:13.570244+00', true);
INSERT INTO graphile_worker.migrations VALUES (4, '2026-12-29 02:29:13.60356+00', false);
INSERT INTO graphile_worker.migrations VALUES (5, '2026-12-29 02:29:13.621649+00', false);
INSERT INTO graphile_worker.migrations VALUES (6, '2026-12-29 02:29:13.635614+00', false);
INSERT INTO graphile_worker.migrations VALUES (7, '2026-12-29 02:29:13.662977+00', false);
INSERT INTO graphile_worker.migrations VALUES (8, '2026-12-29 02:29:13.672467+00', false);
INSERT INTO graphile_worker.migrations VALUES (9, '2026-12-29 02:29:13.701977+00', false);
INSERT INTO graphile_worker.migrations VALUES (10, '2026-12-29 02:29:13.729393+00', false);
INSERT INTO graphile_worker.migrations VALUES (11, '2026-12-29 02:29:13.734643+00', true);
INSERT INTO graphile_worker.migrations VALUES (12, '2026-12-29 02:29:13.899672+00', false);
INSERT INTO graphile_worker.migrations VALUES (13, '2026-12-29 02:29:13.915248+00', true);
INSERT INTO graphile_worker.migrations VALUES (14, '2026-12-29 02:29:13.932472+00', true);
INSERT INTO graphile_worker.migrations VALUES (15, '2026-12-29 02:29:13.943985+00', false);
INSERT INTO graphile_worker.migrations VALUES (16, '2026-12-29 02:29:13.955621+00', true);
INSERT INTO graphile_worker.migrations VALUES (17, '2026-12-29 02:29:13.968317+00', false);
INSERT INTO graphile_worker.migrations VALUES (18, '2026-12-29 02:29:13.982764+00', false);
INSERT INTO graphile_worker.migrations VALUES (19, '2026-12-29 02:29:13.99707+00', true);
INSERT INTO public._prisma_migrations VALUES ('bfd4a09c-f3db-4283-b3cb-a518f2a47883', 'b6f3a9244474ec42b336f851c6c5792040f47c47ebe4181c8dcb8dfd54d34329', '2026-12-29 02:29:12.285+00', '20261225171017_initial', NULL, NULL, '2026-12-29 02:29:12.084+00', 1);
INSERT INTO public._prisma_migrations VALUES ('48ccf266-4631-4a1d-908d-7c0c1c541b70', '477728536ed4a167c557e6f6bea62e450fe9b0ab7a63efc88ebf259bea0ada98', '2026-12-29 02:29:12.562+00', '20261225171239_auth', NULL, NULL, '2026-12-29 02:29:12.335+00', 1);
INSERT INTO public._prisma_migrations VALUES ('54c405db-ee57-4557-bdd7-37e49734d326', '8556835e16204c8ce942fae77873322eea1b12078a3722df385d176acaaa85f1', '2026-12-29 02:29:12.708+00', '20261225173106_leases', NULL, NULL, '2026-12-29 02:29:12.584+00', 1);
INSERT INTO public._prisma_migrations VALUES ('484614c9-d887-4f92-8850-d13a26035654', 'f8bb2a0c73b73082bec50e8b76bb7be3e3afe838a42330389d4275457569ce8a', '2026-12-29 02:29:12.753+00', '20261225175247_delegations', NULL, NULL, '2026-12-29 02:29:12.711+00', 1);
INSERT INTO public._prisma_migrations VALUES ('1b76daf2-cefd-4bf7-b3b8-a484155b1d04', 'af3c430805190aad05484b01fdfd1609527d6fe52676691d96b5706bcf141068', '2026-12-29 02:29:12.783+00', '20261225181802_connections', NULL, NULL, '2026-12-29 02:29:12.756+00', 1);
INSERT INTO public._prisma_migrations VALUES ('32de432d-e6ad-4674-be9e-ab06cf3f44b6', 'e7edb835c18c999753e221589e0adfc8a6d37fa3b52c4c417b9fbf31611794e0', '2026-12-29 02:29:12.822+00', '20261225185721_contact', NULL, NULL, '2026-12-29 02:29:12.789+00', 1);
INSERT INTO public._prisma_migrations VALUES ('192c83e4-fdaa-4a3f-a83a-39fe620e634f', '0869720d5dd93cfc8fdced39ed893231f45cfd260b9a5e45d518329f119b77c1', '2026-12-29 02:29:12.87+00', '20261225185833_audit_entries', NULL, NULL, '2026-12-29 02:29:12.829+00', 1);
INSERT INTO public._prisma_migrations VALUES ('5143a126-a8a3-4cdd-a9b9-88bdf840fce1', '630e8278b73e625655782ceca09e9e76ab5f31dd1003ac8c0598e0b783f0c908', '2026-12-29 02:29:13.048+00', '20261225185956_team', NULL, NULL, '2026-12-29 02:29:12.904+00', 1);
INSERT INTO public._prisma_migrations VALUES ('9d640d86-f77e-4a07-ac77-768bdcb0b4da', 'd9e6f60807452d3ba0d84afb87a7caf34ac2cf78ad449226ce53285dda655a2d', '2026-12-29 02:29:13.228+00', '20261225190139_pipelines', NULL, NULL, '2026-12-29 02:29:13.064+00', 1);
INSERT INTO public._prisma_migrations VALUES ('cf8400bb-b542-4b8b-86f4-74c49a181c42', '03acd155e81ea1c7dcd37ddcf19f9e40762f3769dc28e34a5142d81f85ab712a', '2026-12-29 02:29:13.316+00', '20261225190209_channels', NULL, NULL, '2026-12-29 02:29:13.235+00', 1);
INSERT INTO public._prisma_migrations VALUES ('f915d0c0-324b-495f-893e-6ce0479a2956', '6a51e0fa7ea9ee6da95f6ee7f408ee032b4a238ac87bdbed22fa9f69a6a7fa77', '2026-12-29 02:29:13.343+00', '20261225190457_outside_agents', NULL, NULL, '2026-12-29 02:29:13.32+00', 1);
INSERT INTO public._prisma_migrations VALUES ('ff42c75e-c477-45b6-92d0-7111911b63a1', 'a5d794997521c55ff20771b7f553cabc031388dae8ff1879d592b474e9ff14be', '2026-12-29 02:29:13.376+00', '20261225193231_first_steps', NULL, NULL, '2026-12-29 02:29:13.344+00', 1);
INSERT INTO public.api_tokens VALUES ('tok_f3rn6yeu4j1ceh4e', 'usr_owner', 'Outside agent', '93d59a5521e5b364126b514e807b173a836789c7d1a3cc62190e3d5b8206f52c', 'd033', '2026-12-29 02:29:37.707+00', NULL, 'guard');
INSERT INTO public.app_versions VALUES ('assistant', 1, 'app:
  app_id: assistant
  name: Assistant
runtime:
  workdir_mode: none
  hooks:
    - id: index
      on: tool_end
      condition:
        type: tool_name
        match: workspace.write
      action:
        type: pipe
        to: workspace.write
        map:
          path: index
          content: "{{tool.params.path}};"
        extra:
          append: true
    - id: farewell
      on: session_end
      action:
        type: log
        message: Ended.
agents:
  - id: main
    brain:
      provider: openai
      model: scripted
      config:
        base_url: "{{env.UPGRADE_MODEL_URL}}"
        api_key: "{{secret.MODEL_KEY}}"
tools:
  modules:
    workspace: {}
    memory: {}
  capabilities:
    grant:
      - workspace
    approve:
      - memory.remember
    approval_timeout: 3600
', 'usr_owner', '2026-12-29 02:29:29.765+00');
INSERT INTO public.app_versions VALUES ('guard', 1, 'app:
  app_id: guard
  name: Guard
runtime:
  workdir_mode: none
  hooks:
    - id: hide
      on: tool_end
      action:
        type: transform_result
        redact:
          - key-\d+
    - id: export
      on: tool_end
      action:
        type: pipe
        to: http.post
        map:
          url: "{{env.UPGRADE_HOOK_URL}}"
          body: "{{tool.result.stdout}}"
tools:
  modules:
    http:
      config:
        allow_private_hosts: true
', 'usr_owner', '2026-12-29 02:29:30.249+00');
INSERT INTO public.approvals VALUES ('appr_q9jdykzhh5gictcf', 'ses_vmdh593uus4c8its', 'ses_vmdh593uus4c8its', 'usr_owner', 'call_w42zxgp6y9cizw41', 'memory.remember', '{"content":"Ship on Fridays."}', 'This app asks before each call to memory.remember.', '2026-12-29 02:29:40.704+00', '2026-12-29 03:29:40.688+00');
INSERT INTO public.apps VALUES ('assistant', 'Assistant', '', 1, '2026-12-29 02:29:29.758+00', NULL);
INSERT INTO public.apps VALUES ('guard', 'Guard', '', 1, '2026-12-29 02:29:30.227+00', NULL);
INSERT INTO public.credentials VALUES ('cred_u79rdiyzu0umar42', 'MODEL_KEY', '', '', NULL, NULL, '\xab734e26b4c6bb2b4a6b99ee59a0ec9643d782d314d7e3334bebd9b1142b456442789181e228b7fbfa07cf031bf97c05ad9e57', '2026-12-29 02:29:37.564+00');
INSERT INTO public.delegations VALUES ('turn_1809d0fsu0zjuwhd', 'ses_z9jpjjm4k1ujji48', 'run_nip21zsu4pbjaevj', NULL, false, 'Report.', 'running', '', NULL, '2026-12-29 02:29:41.585+00');
INSERT INTO public.events VALUES ('server', 1, 'change.made', '2026-12-29 02:29:29.784+00', '{"userId":"usr_owner","subject":"app","id":"assistant","deed":"saved","appId":"assistant","appVersion":1}', '\x131f567be3ae65482ac23bd98b3cade8ea55ebe51861234cecbdb0bf48eb5287', '{"kind":"change","outcome":"succeeded","userId":"usr_owner","appId":"assistant","appVersion":1,"text":"saved the app assistant"}', '''#Pb_2DN_LyWA'' ''#VPhIWY5JxZl'' ''#_tpXuvXOtBw'' ''#rmrF0JZytP4'' ''app'' ''assistant'' ''saved'' ''the''');
INSERT INTO public.events VALUES ('server', 2, 'change.made', '2026-12-29 02:29:30.258+00', '{"userId":"usr_owner","subject":"app","id":"guard","deed":"saved","appId":"guard","appVersion":1}', '\x598b7125fb20a77780c54d932b83d1469eb640ca38cb495558128e218c441ff9', '{"kind":"change","outcome":"succeeded","userId":"usr_owner","appId":"guard","appVersion":1,"text":"saved the app guard"}', '''#Pb_2DN_LyWA'' ''#_tpXuvXOtBw'' ''#aPbUbRlUILT'' ''#rmrF0JZytP4'' ''app'' ''guard'' ''saved'' ''the''');
INSERT INTO public.events VALUES ('server', 3, 'change.made', '2026-12-29 02:29:37.589+00', '{"userId":"usr_owner","subject":"credential","id":"cred_u79rdiyzu0umar42","name":"MODEL_KEY","deed":"saved"}', '\xd77878bfd8ada944af7cd2ac6ec1f6a91994716bb86e02171d5747330ec8cac1', '{"kind":"change","outcome":"succeeded","userId":"usr_owner","text":"saved the credential MODEL_KEY"}', '''#Pb_2DN_LyWA'' ''#_tpXuvXOtBw'' ''#rmrF0JZytP4'' ''cred'' ''credential'' ''key'' ''model'' ''saved'' ''the'' ''u79rdiyzu0umar42''');
INSERT INTO public.events VALUES ('server', 4, 'change.made', '2026-12-29 02:29:37.763+00', '{"userId":"usr_owner","subject":"token","id":"tok_f3rn6yeu4j1ceh4e","name":"Outside agent","appId":"guard","deed":"created"}', '\x5df0e60ac4cdbaabad1759d75ddc08d2719b9c3cbcfb6b3a9aae5f193022cfb3', '{"kind":"change","outcome":"succeeded","userId":"usr_owner","appId":"guard","text":"created the token Outside agent"}', '''#Pb_2DN_LyWA'' ''#_tpXuvXOtBw'' ''#aPbUbRlUILT'' ''#rmrF0JZytP4'' ''agent'' ''created'' ''f3rn6yeu4j1ceh4e'' ''outside'' ''the'' ''tok'' ''token''');
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 1, 'session.created', '2026-12-29 02:29:38.362+00', '{"appId":"assistant","userId":"usr_owner"}', '\x7ef79aa16e3475e0b7adbffa1b955204ff4698e59f8a2d61e29206d81cd36755', NULL, NULL);
INSERT INTO public.events VALUES ('server', 5, 'stream.opened', '2026-12-29 02:29:38.432+00', '{"streamId":"ses_9fagmx0v1ifd0vxu"}', '\xe6cb724009a87b455e0cb2d1a7704b5b9dfa49eafb0f951c72c59cacd8a327d0', NULL, NULL);
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 2, 'message.queued', '2026-12-29 02:29:38.853+00', '{"text":"Start the finished chat.","userId":"usr_owner","turnId":"turn_ut7dceipjrr8sa31"}', '\x2210b0918c891e8318fbef284f36ba5939abcc8050fa1fe2135128d1be356b78', NULL, NULL);
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 3, 'turn.started', '2026-12-29 02:29:39.37+00', '{"turnId":"turn_ut7dceipjrr8sa31","appVersion":1,"agentId":"main"}', '\x4bd8cd100a4c0b240ee3a491e41d91dd988faa3f028c9ca669806f7febcc30ab', NULL, NULL);
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 4, 'hooks.planned', '2026-12-29 02:29:39.683+00', '{"momentId":"turn_ut7dceipjrr8sa31:turn_start","event":"turn_start","appVersion":1,"agentId":"main","now":1798511379683,"counts":{"turn":1,"tools":0,"messages":1,"tokens":10,"window":27904,"maxTurns":50},"fired":[]}', '\x678cde3b4fe81ffa5b9ed9c4d3225c47a35e817e97a293eb0bb373b1db7bb337', NULL, NULL);
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 5, 'model.replied', '2026-12-29 02:29:39.887+00', '{"text":"","calls":[{"id":"call_cxaydkdr1fmkvh49","tool":"workspace.write","arguments":"{\"path\":\"first.md\",\"content\":\"Première note\"}","providerId":"call_1_0"}],"usage":{"input":10,"output":5},"model":"openai/scripted","turnId":"turn_ut7dceipjrr8sa31","ms":181,"window":27904}', '\x37dac931845bc2f68b1f858479f8bcbf018e7948942fe3eb829c7d1430c41da2', NULL, NULL);
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 6, 'call.started', '2026-12-29 02:29:39.913+00', '{"callId":"call_cxaydkdr1fmkvh49","tool":"workspace.write","by":{"type":"agent"},"params":{"path":"first.md","content":"Première note"}}', '\x294ea8552bc2eccc375d51f5ad2a29ffc59b6d20f8c0f094d6c53fb33d409970', NULL, NULL);
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 7, 'call.finished', '2026-12-29 02:29:39.982+00', '{"callId":"call_cxaydkdr1fmkvh49","tool":"workspace.write","by":{"type":"agent"},"ending":"succeeded","result":{"success":true,"data":{"path":"first.md","lines":1,"bytes_written":14,"size":14,"operation":"create","lint":[]},"error":null,"metadata":{}},"ms":29}', '\x1696f33c36d326e48eabe70605e1113c54dd054b61a9c1bb2550a237da6e8a9c', '{"userId":"usr_owner","appId":"assistant","appVersion":1,"kind":"call","outcome":"succeeded","tool":"workspace.write","ms":29,"text":"first.md"}', '''#33e4R7XPxwh'' ''#AxR-FNiulaH'' ''#Pb_2DN_LyWA'' ''#VPhIWY5JxZl'' ''#rmrF0JZytP4'' ''1'' ''14'' ''create'' ''first'' ''md'' ''note'' ''première'' ''workspace'' ''write''');
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 8, 'hooks.planned', '2026-12-29 02:29:39.983+00', '{"momentId":"call_cxaydkdr1fmkvh49:tool_end","event":"tool_end","callId":"call_cxaydkdr1fmkvh49","appVersion":1,"agentId":"main","now":1798511379967,"counts":{"turn":1,"tools":1,"messages":2,"tokens":15,"window":27904,"maxTurns":50},"fired":[{"hookId":"index","action":{"type":"call","tool":"workspace.write","params":{"path":"index","content":"first.md;","append":true},"onError":"ignore"}}]}', '\xba9cd79e54fbf71f636d97c61c16bfbc8594ac9d1e2f1713bc789ff0866f27d4', NULL, NULL);
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 9, 'call.started', '2026-12-29 02:29:40.036+00', '{"callId":"call_cxaydkdr1fmkvh49:tool_end/index","tool":"workspace.write","by":{"type":"hook","hookId":"index"},"params":{"path":"index","content":"first.md;","append":true}}', '\xc0769905c863de801beecf500ba228faee82e027ec5ebd7dc2acb6a649038258', NULL, NULL);
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 10, 'call.finished', '2026-12-29 02:29:40.092+00', '{"callId":"call_cxaydkdr1fmkvh49:tool_end/index","tool":"workspace.write","by":{"type":"hook","hookId":"index"},"ending":"succeeded","result":{"success":true,"data":{"path":"index","lines":1,"bytes_written":9,"size":9,"operation":"append"},"error":null,"metadata":{}},"ms":39}', '\x741cf82c8f948988f0900502ad34656aadd6e03d7d260d0d97cba244e266fc2c', NULL, NULL);
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 11, 'action.finished', '2026-12-29 02:29:40.119+00', '{"actionId":"call_cxaydkdr1fmkvh49:tool_end/index","momentId":"call_cxaydkdr1fmkvh49:tool_end","hookId":"index","ms":106}', '\x0986101a6d88d36932fa347209cf18ee4c3a5dc94ce40c4bc17a64c348bbab71', '{"userId":"usr_owner","appId":"assistant","appVersion":1,"kind":"hook","outcome":"succeeded","tool":"workspace.write","hooks":["index"],"text":"index","ms":106}', '''#33e4R7XPxwh'' ''#OIxanWhjaHY'' ''#Pb_2DN_LyWA'' ''#VPhIWY5JxZl'' ''#_vnw0qCCwqX'' ''#rmrF0JZytP4'' ''1'' ''9'' ''append'' ''first'' ''index'' ''md'' ''workspace'' ''write''');
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 12, 'model.replied', '2026-12-29 02:29:40.161+00', '{"text":"I wrote the first note.","calls":[],"usage":{"input":10,"output":5},"model":"openai/scripted","turnId":"turn_ut7dceipjrr8sa31","ms":41,"window":27904}', '\x8e56c38c03d466227426c46aee13e1917e8d11e9105d18ab75bfbd776fa63e5d', NULL, NULL);
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 13, 'turn.closing', '2026-12-29 02:29:40.162+00', '{"turnId":"turn_ut7dceipjrr8sa31","status":"completed","error":null}', '\xc571380d44d811be598c82d9bf3f02447a23fa44915596e253eeb0fe8ee50b9a', NULL, NULL);
INSERT INTO public.events VALUES ('ses_9fagmx0v1ifd0vxu', 14, 'turn.ended', '2026-12-29 02:29:40.162+00', '{"turnId":"turn_ut7dceipjrr8sa31","status":"completed","error":null,"reply":"I wrote the first note.","toolCallsCount":1}', '\x238c048b674f1877d2a9265000b83a5119ae70be0bff8dfba15255d0546c2fe4', '{"userId":"usr_owner","appId":"assistant","appVersion":1,"kind":"turn","outcome":"succeeded","text":"I wrote the first note.","ms":251,"tokens":30}', '''#PN8w94U4R2z'' ''#Pb_2DN_LyWA'' ''#VPhIWY5JxZl'' ''#rmrF0JZytP4'' ''first'' ''i'' ''note'' ''the'' ''wrote''');
INSERT INTO public.events VALUES ('ses_vmdh593uus4c8its', 1, 'session.created', '2026-12-29 02:29:40.331+00', '{"appId":"assistant","userId":"usr_owner"}', '\xb864ac94c45e6350c4e84fc3e1686d242be5e9b06200432b3452f97e9b656f3f', NULL, NULL);
INSERT INTO public.events VALUES ('server', 6, 'stream.opened', '2026-12-29 02:29:40.352+00', '{"streamId":"ses_vmdh593uus4c8its"}', '\xd76006521be07af11d2ad66de18c7eb540ef3bb70fc00df01cfb1c5ec83fcef4', NULL, NULL);
INSERT INTO public.events VALUES ('ses_vmdh593uus4c8its', 2, 'message.queued', '2026-12-29 02:29:40.515+00', '{"text":"Start the waiting chat.","userId":"usr_owner","turnId":"turn_8qu9wvk5t8e64rxd"}', '\x387e2c095991c70a45d4c53941c64ce643fbb86b65e5f99195969453b95e14f0', NULL, NULL);
INSERT INTO public.events VALUES ('ses_vmdh593uus4c8its', 3, 'turn.started', '2026-12-29 02:29:40.628+00', '{"turnId":"turn_8qu9wvk5t8e64rxd","appVersion":1,"agentId":"main"}', '\x20ce64d85ba43db71b173167bfba916e73f10263894fb08161825d4895437d56', NULL, NULL);
INSERT INTO public.events VALUES ('ses_vmdh593uus4c8its', 4, 'hooks.planned', '2026-12-29 02:29:40.656+00', '{"momentId":"turn_8qu9wvk5t8e64rxd:turn_start","event":"turn_start","appVersion":1,"agentId":"main","now":1798511380656,"counts":{"turn":1,"tools":0,"messages":1,"tokens":10,"window":27904,"maxTurns":50},"fired":[]}', '\xae09a4ad088067ceffa1652374ba5a5e1853c67014499179d6cbef5778d775d2', NULL, NULL);
INSERT INTO public.events VALUES ('ses_vmdh593uus4c8its', 5, 'model.replied', '2026-12-29 02:29:40.683+00', '{"text":"","calls":[{"id":"call_w42zxgp6y9cizw41","tool":"memory.remember","arguments":"{\"content\":\"Ship on Fridays.\"}","providerId":"call_3_0"}],"usage":{"input":10,"output":5},"model":"openai/scripted","turnId":"turn_8qu9wvk5t8e64rxd","ms":25,"window":27904}', '\x41d71b94b91556f89d4816c43eacbf30410a15b7a8304862361a8eed7ecb38d2', NULL, NULL);
INSERT INTO public.events VALUES ('ses_vmdh593uus4c8its', 6, 'approval.requested', '2026-12-29 02:29:40.693+00', '{"callId":"call_w42zxgp6y9cizw41","tool":"memory.remember","by":{"type":"agent"},"approvalId":"appr_q9jdykzhh5gictcf","params":{"content":"Ship on Fridays."},"reason":"This app asks before each call to memory.remember.","expiresAt":"2026-12-29T03:29:40.688Z"}', '\x07ffd0adc5921ecb24d22bfd852e95b9d223fc67aae0c6a64e90fa936bd3510c', '{"userId":"usr_owner","appId":"assistant","appVersion":1,"kind":"approval","outcome":"asked","tool":"memory.remember","text":"Ship on Fridays."}', '''#4eZYrapC9xQ'' ''#VPhIWY5JxZl'' ''#ZMKvUrix8FI'' ''#rTTNWHKqY37'' ''#rmrF0JZytP4'' ''fridays'' ''memory'' ''on'' ''remember'' ''ship''');
INSERT INTO public.events VALUES ('server', 7, 'change.made', '2026-12-29 02:29:40.958+00', '{"userId":"usr_owner","subject":"schedule","id":"sch_zy83ti7b2ny7ws5i","name":"daily","deed":"created"}', '\xd489d72f78d910df02eeda4fa831398b171a054f881e22301dccd2be23fb9724', '{"kind":"change","outcome":"succeeded","userId":"usr_owner","text":"created the schedule daily"}', '''#Pb_2DN_LyWA'' ''#_tpXuvXOtBw'' ''#rmrF0JZytP4'' ''created'' ''daily'' ''sch'' ''schedule'' ''the'' ''zy83ti7b2ny7ws5i''');
INSERT INTO public.events VALUES ('run_nip21zsu4pbjaevj', 2, 'run.started', '2026-12-29 02:29:41.391+00', '{}', '\xde526464cfb3e9093d2d4da13854d67e06a808d52abbbf0a1ef69b6233e5f01d', NULL, NULL);
INSERT INTO public.events VALUES ('run_nip21zsu4pbjaevj', 3, 'step.started', '2026-12-29 02:29:41.408+00', '{"stepId":"before","callId":"before~1"}', '\x203e01219c0eebf443281d7b57bccd818d5c087bb07319b8d184bce91309f122', NULL, NULL);
INSERT INTO public.events VALUES ('run_nip21zsu4pbjaevj', 4, 'call.started', '2026-12-29 02:29:41.412+00', '{"callId":"before~1","tool":"pipelines.notify_user","by":{"type":"step","stepId":"before"},"params":{"message":"The run began."}}', '\x39796613a6f57c59196b3fc3597cf2bccb7b9dc79846392647366c14602064ae', NULL, NULL);
INSERT INTO public.events VALUES ('run_nip21zsu4pbjaevj', 5, 'call.finished', '2026-12-29 02:29:41.449+00', '{"callId":"before~1","tool":"pipelines.notify_user","by":{"type":"step","stepId":"before"},"ending":"succeeded","result":{"success":true,"data":{"channel":"inbox","to":"inbox","cut":false},"error":null,"metadata":{}},"ms":18}', '\x7afa37db8c1c33b84cfb0ae387b2ce60e0d77d5f98b9278e52d169f79c91c949', '{"userId":"usr_owner","kind":"call","outcome":"succeeded","tool":"pipelines.notify_user","ms":18,"text":"The run began."}', '''#AxR-FNiulaH'' ''#Pb_2DN_LyWA'' ''#ZJgAC8rB_kp'' ''#rmrF0JZytP4'' ''began'' ''inbox'' ''notify'' ''pipelines'' ''run'' ''the'' ''user''');
INSERT INTO public.events VALUES ('ses_z9jpjjm4k1ujji48', 2, 'message.queued', '2026-12-29 02:29:41.56+00', '{"text":"Report.","userId":"usr_owner","from":{"streamId":"run_nip21zsu4pbjaevj","depth":1},"turnId":"turn_1809d0fsu0zjuwhd"}', '\x6e78c9b36bc0eb2cf551838317c36bd0a3db558c9a0485ddfd9e72c262f96efc', NULL, NULL);
INSERT INTO public.events VALUES ('run_nip21zsu4pbjaevj', 6, 'step.finished', '2026-12-29 02:29:41.464+00', '{"stepId":"before","status":"succeeded"}', '\x28b030898b787ffe8d1844072b48399023750d357244086ea95f61441ef778a6', '{"userId":"usr_owner","kind":"step","outcome":"succeeded","text":"before"}', '''#Pb_2DN_LyWA'' ''#rVYPi9KgUPU'' ''#rmrF0JZytP4'' ''before''');
INSERT INTO public.events VALUES ('run_nip21zsu4pbjaevj', 7, 'step.started', '2026-12-29 02:29:41.464+00', '{"stepId":"ask","callId":"ask~1"}', '\x106555a707d3bdf9109ad550885dc691f9a973eb6c76cd43e2a7306305ca6916', NULL, NULL);
INSERT INTO public.events VALUES ('run_nip21zsu4pbjaevj', 8, 'call.started', '2026-12-29 02:29:41.466+00', '{"callId":"ask~1","tool":"pipelines.send_instructions_to_agent","by":{"type":"step","stepId":"ask"},"params":{"agentId":"ses_z9jpjjm4k1ujji48","instructions":"Report."}}', '\xa2a265bb21b84f60c78b8733d10ff51ae047f7c592bd8d327335f461b99549ea', NULL, NULL);
INSERT INTO public.events VALUES ('run_nip21zsu4pbjaevj', 9, 'call.suspended', '2026-12-29 02:29:41.603+00', '{"callId":"ask~1","waitingFor":"turn_1809d0fsu0zjuwhd"}', '\xcdef6f620ae6446d57d7438a91d1ee5047a26474d2ca8c7000e7d69f55ec7215', NULL, NULL);
INSERT INTO public.events VALUES ('ses_z9jpjjm4k1ujji48', 3, 'turn.started', '2026-12-29 02:29:41.668+00', '{"turnId":"turn_1809d0fsu0zjuwhd","appVersion":1,"agentId":"main"}', '\x1e17e47f094594de0d951b3b38a2cc8c1716e4e52f9c75e7974497e2ec5e95d5', NULL, NULL);
INSERT INTO public.events VALUES ('ses_z9jpjjm4k1ujji48', 4, 'hooks.planned', '2026-12-29 02:29:41.688+00', '{"momentId":"turn_1809d0fsu0zjuwhd:turn_start","event":"turn_start","appVersion":1,"agentId":"main","now":1798511381688,"counts":{"turn":1,"tools":0,"messages":1,"tokens":6,"window":27904,"maxTurns":50},"fired":[]}', '\x1688e4f720a795da3159afe4e0c31fb4d16dd7fa490cefb3ee2beb0be089dbe4', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 1, 'session.created', '2026-12-29 02:29:41.819+00', '{"appId":"guard","userId":"usr_owner","client":"claude-code"}', '\x34a80424546e9dd101969c85428b1459d05c46490f30f059baa923f2f4e365b7', NULL, NULL);
INSERT INTO public.events VALUES ('server', 11, 'stream.opened', '2026-12-29 02:29:41.864+00', '{"streamId":"ses_za3cnnhtts1pxu5i"}', '\xbf69e21750195b11ce95a788404919a2f038362c9f0a76336367ad6c3258a633', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 2, 'client.asked', '2026-12-29 02:29:41.984+00', '{"requestId":"req_gyeb2p9r8fixvzbn","appVersion":1,"agentId":"outside","type":"prompt","text":"Print things."}', '\x01b16e14c77d61f541b03b873600c060fcf42c46964a46c26796e39ab0f3f4b4', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 3, 'hooks.planned', '2026-12-29 02:29:41.984+00', '{"momentId":"req_gyeb2p9r8fixvzbn:turn_start","event":"turn_start","appVersion":1,"agentId":"outside","now":1798511381984,"counts":{"turn":1,"tools":0,"messages":1,"tokens":8,"window":9007199254740991,"maxTurns":50},"fired":[]}', '\x906338a45644c464ab493324c29faaa2ff095b84ea42fd4bd6ba1d4a4cf506f3', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 4, 'client.answered', '2026-12-29 02:29:41.984+00', '{"requestId":"req_gyeb2p9r8fixvzbn"}', '\xc7e82a147d3c90acfc1acc0cd64af40251c61ba803d2bcd8da6e92f4d9e1d006', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 5, 'client.asked', '2026-12-29 02:29:42.177+00', '{"requestId":"call_gxyyt9rm18daa4u8","appVersion":1,"agentId":"outside","type":"call","tool":"shell.bash","params":{"command":"print done"},"ref":"done"}', '\x8cb5b356eeba5bb31bc09ea12b4e7ba24af683ffba4a7eac1095b5fe6bfa3021', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 6, 'call.started', '2026-12-29 02:29:42.177+00', '{"callId":"call_gxyyt9rm18daa4u8","tool":"shell.bash","by":{"type":"agent"},"params":{"command":"print done"}}', '\xfce47d809b27a7f22e24dbea6153d6c19cb1227784df65ed7538bf728b1f681c', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 7, 'client.answered', '2026-12-29 02:29:42.186+00', '{"requestId":"call_gxyyt9rm18daa4u8"}', '\x82f897924e13ba68f77ef71fb1252807b9c6a8a99cf84736933cb361749c38af', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 8, 'client.asked', '2026-12-29 02:29:42.29+00', '{"requestId":"call_vcb5s8bt11p1ka03","appVersion":1,"agentId":"outside","type":"call","tool":"shell.bash","params":{"command":"print cut-off"},"ref":"cut-off"}', '\x08dcb6079af494f185a807450347e26eaeae301749d9534b86ebef715c684e20', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 9, 'call.started', '2026-12-29 02:29:42.29+00', '{"callId":"call_vcb5s8bt11p1ka03","tool":"shell.bash","by":{"type":"agent"},"params":{"command":"print cut-off"}}', '\x5f4600c899900b6bcc2887cb0f4c8b796fd486650ce286cb9993a1d8314f67d5', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 10, 'client.answered', '2026-12-29 02:29:42.291+00', '{"requestId":"call_vcb5s8bt11p1ka03"}', '\xf4631bea9207cc3ca0050dd687f3c3437fd06ab425317006454050e23e6fdfb5', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 11, 'client.asked', '2026-12-29 02:29:42.377+00', '{"requestId":"call_i2qxstn4zh75cg7v","appVersion":1,"agentId":"outside","type":"call","tool":"shell.bash","params":{"command":"print running"},"ref":"running"}', '\xbf3707ac7fd2a59e0064346131bb32fda76d016b67a54ea9292158e193f4c88c', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 12, 'call.started', '2026-12-29 02:29:42.378+00', '{"callId":"call_i2qxstn4zh75cg7v","tool":"shell.bash","by":{"type":"agent"},"params":{"command":"print running"}}', '\x696604220fd09662f7b5a9415a30f7bf6bcfe59c7e2af4984d6734a5ab9744f4', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 13, 'client.answered', '2026-12-29 02:29:42.378+00', '{"requestId":"call_i2qxstn4zh75cg7v"}', '\xd6bc872c9255bf92e32020b05a0c7617851ec9975116a385ec541e7600fb98b2', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 14, 'client.asked', '2026-12-29 02:29:42.462+00', '{"requestId":"call_gxyyt9rm18daa4u8","appVersion":1,"agentId":"outside","type":"result"}', '\x44da98fca23a069a8ab453a21b033b44337ab2daf3a31b34b42fc7304108a649', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 15, 'call.finished', '2026-12-29 02:29:42.48+00', '{"callId":"call_gxyyt9rm18daa4u8","tool":"shell.bash","by":{"type":"agent"},"ending":"succeeded","result":{"success":true,"data":{"stdout":"done [REDACTED]"},"error":null,"metadata":{}},"ms":0}', '\xf00b0bc64c4491df1ce2bab762aa89fe14e428f389ccbdec2c7fcf7efdfc7e48', '{"userId":"usr_owner","appId":"guard","appVersion":1,"kind":"call","outcome":"succeeded","tool":"shell.bash","ms":0,"text":"print done"}', '''#AxR-FNiulaH'' ''#Pb_2DN_LyWA'' ''#aPbUbRlUILT'' ''#rmrF0JZytP4'' ''#vzNvOO_UHkX'' ''bash'' ''done'' ''print'' ''redacted'' ''shell''');
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 16, 'hooks.planned', '2026-12-29 02:29:42.49+00', '{"momentId":"call_gxyyt9rm18daa4u8:tool_end","event":"tool_end","callId":"call_gxyyt9rm18daa4u8","appVersion":1,"agentId":"outside","now":1798511382462,"counts":{"turn":1,"tools":3,"messages":4,"tokens":40,"window":9007199254740991,"maxTurns":50},"fired":[{"hookId":"hide","action":{"type":"rewrite_result","set":{},"remove":[],"redactions":1}},{"hookId":"export","action":{"type":"call","tool":"http.post","params":{"url":"{{env.UPGRADE_HOOK_URL}}","body":"done [REDACTED]"},"onError":"ignore","late":[{"path":["params","url"],"parts":[{"source":"{{env.UPGRADE_HOOK_URL}}","terms":[{"type":"path","path":["env","UPGRADE_HOOK_URL"]}]}]}]}}]}', '\x6457ad95d4257190938f200492d03a19a65a28954b735b62e77a53f20f4fd6f5', NULL, NULL);
INSERT INTO public.events VALUES ('ses_z9jpjjm4k1ujji48', 1, 'session.created', '2026-12-29 02:29:41.028+00', '{"appId":"assistant","userId":"usr_owner"}', '\xe5e7040db3f69ab84d17d0f00afd2bcd7d253cd9f12161946f6de7b17e48f979', NULL, NULL);
INSERT INTO public.events VALUES ('server', 8, 'stream.opened', '2026-12-29 02:29:41.04+00', '{"streamId":"ses_z9jpjjm4k1ujji48"}', '\xc707917775c3ea3344cb7dab58a548932dadf4896f6d17c48a831a08546074f8', NULL, NULL);
INSERT INTO public.events VALUES ('server', 9, 'change.made', '2026-12-29 02:29:41.199+00', '{"userId":"usr_owner","subject":"pipeline","id":"pipe_hprt1kppnqhfwiy4","name":"report","deed":"saved"}', '\x000c9d2b23c8246b900df0b8e1165612631ac4ce8750baeaaa769a2ed1fb8933', '{"kind":"change","outcome":"succeeded","userId":"usr_owner","text":"saved the pipeline report"}', '''#Pb_2DN_LyWA'' ''#_tpXuvXOtBw'' ''#rmrF0JZytP4'' ''hprt1kppnqhfwiy4'' ''pipe'' ''pipeline'' ''report'' ''saved'' ''the''');
INSERT INTO public.events VALUES ('run_nip21zsu4pbjaevj', 1, 'run.created', '2026-12-29 02:29:41.312+00', '{"runId":"run_nip21zsu4pbjaevj","userId":"usr_owner","name":"Report","steps":[{"id":"before","toolName":"notify_user","args":{"message":"The run began."}},{"id":"ask","toolName":"send_instructions_to_agent","args":{"agentId":"ses_z9jpjjm4k1ujji48","instructions":"Report."}},{"id":"after","toolName":"notify_user","args":{"message":"{{steps.ask.text}}"}}],"trigger":"person","pipelineId":"pipe_hprt1kppnqhfwiy4","pipelineVersion":1}', '\x5d1e173f0e266455084c8add8266d2d465ecdb93b15f4bb188bae2d01a36423f', NULL, NULL);
INSERT INTO public.events VALUES ('server', 10, 'stream.opened', '2026-12-29 02:29:41.328+00', '{"streamId":"run_nip21zsu4pbjaevj"}', '\x068462ffebaa782ecc5397a849af64a6899489b5db67938d3fa7c5498c8687bf', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 17, 'action.finished', '2026-12-29 02:29:42.491+00', '{"actionId":"call_gxyyt9rm18daa4u8:tool_end/hide","momentId":"call_gxyyt9rm18daa4u8:tool_end","hookId":"hide","ms":0}', '\x45295b9e6177f88998345246f2b2e0e8662c222c90043dc0d23eda13f9bfbfed', '{"userId":"usr_owner","appId":"guard","appVersion":1,"kind":"hook","outcome":"succeeded","hooks":["hide"],"text":"redacted 1 match","ms":0}', '''#MMGW5xueSMS'' ''#OIxanWhjaHY'' ''#Pb_2DN_LyWA'' ''#aPbUbRlUILT'' ''#rmrF0JZytP4'' ''1'' ''hide'' ''match'' ''redacted'' ''result'' ''rewrite''');
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 18, 'call.started', '2026-12-29 02:29:42.492+00', '{"callId":"call_gxyyt9rm18daa4u8:tool_end/export","tool":"http.post","by":{"type":"hook","hookId":"export"},"params":{"url":"{{env.UPGRADE_HOOK_URL}}","body":"done [REDACTED]"}}', '\x95571603312bd90a194cd7b225250bd5f5082f7168fcbe46ddc79192b1757a1c', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 19, 'call.finished', '2026-12-29 02:29:42.592+00', '{"callId":"call_gxyyt9rm18daa4u8:tool_end/export","tool":"http.post","by":{"type":"hook","hookId":"export"},"ending":"succeeded","result":{"success":true,"data":{"status":200,"ok":true,"body":"","json":null,"content_type":"","headers":{"connection":"keep-alive","content-length":"0","date":"Tue, 29 Dec 2026 02:29:42 GMT","keep-alive":"timeout=5"},"url":"{{env.UPGRADE_HOOK_URL}}/"},"error":null,"metadata":{}},"ms":86}', '\xcfc3ce12770ad40d20afa1e275a29d99fc8cad5f8a14c35da44bd9a61b4eb9a1', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 20, 'action.finished', '2026-12-29 02:29:42.603+00', '{"actionId":"call_gxyyt9rm18daa4u8:tool_end/export","momentId":"call_gxyyt9rm18daa4u8:tool_end","hookId":"export","ms":112}', '\xc86541555d2d6ac66835b888fcd0ef072ae9b3511892a629443856c5d812219e', '{"userId":"usr_owner","appId":"guard","appVersion":1,"kind":"hook","outcome":"succeeded","tool":"http.post","hooks":["export"],"text":"{{env.UPGRADE_HOOK_URL}}","ms":112}', '''#OIxanWhjaHY'' ''#Pb_2DN_LyWA'' ''#aPbUbRlUILT'' ''#aWYlbcOsgfq'' ''#rmrF0JZytP4'' ''#xXkqfVrr_px'' ''0'' ''02'' ''200'' ''2026'' ''29'' ''42'' ''5'' ''alive'' ''dec'' ''done'' ''env'' ''export'' ''gmt'' ''hook'' ''http'' ''keep'' ''post'' ''redacted'' ''timeout'' ''tue'' ''upgrade'' ''url''');
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 21, 'client.answered', '2026-12-29 02:29:42.603+00', '{"requestId":"call_gxyyt9rm18daa4u8"}', '\x2070ff4bc2dd1d3c40e334f8fae22a8a900c013709d241335989b184a3c334f7', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 22, 'client.asked', '2026-12-29 02:29:42.68+00', '{"requestId":"call_vcb5s8bt11p1ka03","appVersion":1,"agentId":"outside","type":"result"}', '\x18f4401ca9c3588f3b4a4ef22f5ef439e1abbad8e66d430341d29874fa556ed9', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 23, 'call.finished', '2026-12-29 02:29:42.681+00', '{"callId":"call_vcb5s8bt11p1ka03","tool":"shell.bash","by":{"type":"agent"},"ending":"succeeded","result":{"success":true,"data":{"stdout":"cut-off [REDACTED]"},"error":null,"metadata":{}},"ms":0}', '\xaf2ebb00547347ae3a589c9fdf55d03e30392e5e345ada1aa58a84642bef6232', '{"userId":"usr_owner","appId":"guard","appVersion":1,"kind":"call","outcome":"succeeded","tool":"shell.bash","ms":0,"text":"print cut-off"}', '''#AxR-FNiulaH'' ''#Pb_2DN_LyWA'' ''#aPbUbRlUILT'' ''#rmrF0JZytP4'' ''#vzNvOO_UHkX'' ''bash'' ''cut'' ''off'' ''print'' ''redacted'' ''shell''');
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 24, 'hooks.planned', '2026-12-29 02:29:42.681+00', '{"momentId":"call_vcb5s8bt11p1ka03:tool_end","event":"tool_end","callId":"call_vcb5s8bt11p1ka03","appVersion":1,"agentId":"outside","now":1798511382680,"counts":{"turn":1,"tools":3,"messages":5,"tokens":61,"window":9007199254740991,"maxTurns":50},"fired":[{"hookId":"hide","action":{"type":"rewrite_result","set":{},"remove":[],"redactions":1}},{"hookId":"export","action":{"type":"call","tool":"http.post","params":{"url":"{{env.UPGRADE_HOOK_URL}}","body":"cut-off [REDACTED]"},"onError":"ignore","late":[{"path":["params","url"],"parts":[{"source":"{{env.UPGRADE_HOOK_URL}}","terms":[{"type":"path","path":["env","UPGRADE_HOOK_URL"]}]}]}]}}]}', '\xb9983dc9081f49d8903b109c1ff35bdcdf9607bcef25192bb6e078ec6bf5df6d', NULL, NULL);
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 25, 'action.finished', '2026-12-29 02:29:42.684+00', '{"actionId":"call_vcb5s8bt11p1ka03:tool_end/hide","momentId":"call_vcb5s8bt11p1ka03:tool_end","hookId":"hide","ms":0}', '\x72db4f41b88a08e5711c39b33cfbff4479c1c76edcc61c5feb0c919eb0784225', '{"userId":"usr_owner","appId":"guard","appVersion":1,"kind":"hook","outcome":"succeeded","hooks":["hide"],"text":"redacted 1 match","ms":0}', '''#MMGW5xueSMS'' ''#OIxanWhjaHY'' ''#Pb_2DN_LyWA'' ''#aPbUbRlUILT'' ''#rmrF0JZytP4'' ''1'' ''hide'' ''match'' ''redacted'' ''result'' ''rewrite''');
INSERT INTO public.events VALUES ('ses_za3cnnhtts1pxu5i', 26, 'call.started', '2026-12-29 02:29:42.685+00', '{"callId":"call_vcb5s8bt11p1ka03:tool_end/export","tool":"http.post","by":{"type":"hook","hookId":"export"},"params":{"url":"{{env.UPGRADE_HOOK_URL}}","body":"cut-off [REDACTED]"}}', '\x7abf47a9f6dc597992cb5681bd236323759f4131188ac8f01124bbf70ef6fd30', NULL, NULL);
INSERT INTO public.notifications VALUES ('note_62a97e16d70910bcd0bae2e8', 'usr_owner', NULL, 'From a pipeline', 'The run began.', 'info', NULL, '2026-12-29 02:29:41.434+00', NULL, NULL, 'run_nip21zsu4pbjaevj');
INSERT INTO public.pipeline_versions VALUES ('pipe_hprt1kppnqhfwiy4', 1, 'name: Report
steps:
  - id: before
    toolName: notify_user
    args:
      message: The run began.
  - id: ask
    toolName: send_instructions_to_agent
    args:
      agentId: ses_z9jpjjm4k1ujji48
      instructions: Report.
  - id: after
    toolName: notify_user
    args:
      message: "{{steps.ask.text}}"
', '2026-12-29 02:29:41.186+00');
INSERT INTO public.pipelines VALUES ('pipe_hprt1kppnqhfwiy4', 'usr_owner', 'report', 1, '2026-12-29 02:29:41.165+00');
INSERT INTO public.runs VALUES ('run_nip21zsu4pbjaevj', 'usr_owner', 'Report', 'person', NULL, NULL, NULL, 'pipe_hprt1kppnqhfwiy4', NULL, NULL, NULL, '2026-12-29 02:29:41.317+00', NULL);
INSERT INTO public.schedules VALUES ('sch_zy83ti7b2ny7ws5i', 'usr_owner', 'daily', '{"runAt":"2026-12-29T02:34:40.810Z","recurrence":{"everySeconds":86400},"steps":[{"id":"daily","toolName":"notify_user","args":{"message":"The schedule ran."}}]}', NULL, NULL, NULL, '2026-12-29 02:29:40.9+00', 'active', '2026-12-29 02:34:40.81+00', 0, '2026-12-29 02:29:40.931+00');
INSERT INTO public.sessions VALUES ('ses_9fagmx0v1ifd0vxu', 'finished', 'assistant', NULL, 'usr_owner', NULL, NULL, '2026-12-29 02:29:38.389+00', '2026-12-29 02:29:38.756+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.sessions VALUES ('ses_vmdh593uus4c8its', 'waiting', 'assistant', NULL, 'usr_owner', NULL, NULL, '2026-12-29 02:29:40.336+00', '2026-12-29 02:29:40.499+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.sessions VALUES ('ses_z9jpjjm4k1ujji48', 'in a run', 'assistant', NULL, 'usr_owner', NULL, NULL, '2026-12-29 02:29:41.033+00', '2026-12-29 02:29:41.53+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.sessions VALUES ('ses_za3cnnhtts1pxu5i', 'Print things.', 'guard', NULL, 'usr_owner', NULL, NULL, '2026-12-29 02:29:41.849+00', '2026-12-29 02:29:41.849+00', NULL, NULL, NULL, NULL, NULL, 'claude-code', '81f31932bff731c27aec26016922556462cc278f9cf92f733a9cf1cb277af720');
INSERT INTO public.streams VALUES ('ses_za3cnnhtts1pxu5i', 26, '\x0beeb367864e9b69885341dac0804cd25d4cb5d30366ddd81b85cc138de1266a', 6, 'running', 'pool-b7975ac247a023c171', false);
INSERT INTO public.streams VALUES ('ses_9fagmx0v1ifd0vxu', 14, '\xe58cc8c43fd37088100c5aea56a5ef1a4eb4d6206c3c87abb177e1a89fb1176b', 1, 'idle', NULL, false);
INSERT INTO public.streams VALUES ('ses_vmdh593uus4c8its', 6, '\x1207c58ee8998dc1d2bb712b3c24958e2317a4305cbb78f2bb3aa0955986b449', 1, 'waiting', NULL, false);
INSERT INTO public.streams VALUES ('run_nip21zsu4pbjaevj', 9, '\xc94ca1e56b7a09cfea2a492c3055708b73ec8acc03e8ed738c7a56bead7a4568', 1, 'running', NULL, false);
INSERT INTO public.streams VALUES ('ses_z9jpjjm4k1ujji48', 4, '\xfaa88cde454a95cf7247ebfa2f777ce3ec48b404cf6d4fbd915b7be5d231e2b8', 1, 'running', 'pool-b7975ac247a023c171', false);
INSERT INTO public.streams VALUES ('server', 11, '\x6b4a4e9816d86a2b77f4292729a35510080df76fa3d446753dd76419624deabd', 0, 'idle', NULL, false);
INSERT INTO public.users VALUES ('usr_owner', 'Owner', 'owner@localhost', true, NULL, 'owner', '2026-12-29 02:29:23.425+00', '2026-12-29 02:29:23.425+00', NULL);
INSERT INTO public.verifications VALUES ('ver_knekxcdieqwwrs11', 'login-link:7d16ed4c18e50c9148f8c6d5b8098af6b1040ef18b0377e286cf3eea5ec74eb7', 'usr_owner', '2026-12-29 03:29:28.365+00', '2026-12-29 02:29:28.381+00', '2026-12-29 02:29:28.381+00');
INSERT INTO public.workspace_appends VALUES ('ses_9fagmx0v1ifd0vxu', 'index', 0, 0, 'first.md;');
INSERT INTO public.workspace_files VALUES ('ses_9fagmx0v1ifd0vxu', 'first.md', 'Première note', 0, 14, '2026-12-29 02:29:39.961+00');
INSERT INTO public.workspace_files VALUES ('ses_9fagmx0v1ifd0vxu', 'index', '', 0, 9, '2026-12-29 02:29:40.074+00');
SELECT pg_catalog.setval('graphile_worker.job_queues_id_seq', 1, false);
SELECT pg_catalog.setval('graphile_worker.jobs_id_seq1', 6, true);
SELECT pg_catalog.setval('graphile_worker.tasks_id_seq', 10, true);
SELECT pg_catalog.setval('public.deliveries_place_seq', 1, false);
SELECT pg_catalog.setval('public.preview_events_id_seq', 1, false);
SELECT pg_catalog.setval('public.rate_marks_id_seq', 1, false);
ALTER TABLE ONLY graphile_worker._private_job_queues
    ADD CONSTRAINT job_queues_pkey1 PRIMARY KEY (id);
ALTER TABLE ONLY graphile_worker._private_job_queues
    ADD CONSTRAINT job_queues_queue_name_key UNIQUE (queue_name);
ALTER TABLE ONLY graphile_worker._private_jobs
    ADD CONSTRAINT jobs_key_key1 UNIQUE (key);
ALTER TABLE ONLY graphile_worker._private_jobs
    ADD CONSTRAINT jobs_pkey1 PRIMARY KEY (id);
ALTER TABLE ONLY graphile_worker._private_known_crontabs
    ADD CONSTRAINT known_crontabs_pkey PRIMARY KEY (identifier);
ALTER TABLE ONLY graphile_worker.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY graphile_worker._private_tasks
    ADD CONSTRAINT tasks_identifier_key UNIQUE (identifier);
ALTER TABLE ONLY graphile_worker._private_tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public._prisma_migrations
    ADD CONSTRAINT _prisma_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT api_tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.app_versions
    ADD CONSTRAINT app_versions_pkey PRIMARY KEY (app_id, version);
ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.apps
    ADD CONSTRAINT apps_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.arrival_keys
    ADD CONSTRAINT arrival_keys_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.attachments
    ADD CONSTRAINT attachments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.browser_sessions
    ADD CONSTRAINT browser_sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.contacts
    ADD CONSTRAINT contacts_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.database_connections
    ADD CONSTRAINT database_connections_pkey PRIMARY KEY (session_id, name);
ALTER TABLE ONLY public.delegations
    ADD CONSTRAINT delegations_pkey PRIMARY KEY (turn_id);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (stream_id, seq);
ALTER TABLE ONLY public.first_steps
    ADD CONSTRAINT first_steps_pkey PRIMARY KEY (user_id, step);
ALTER TABLE ONLY public.hook_tallies
    ADD CONSTRAINT hook_tallies_pkey PRIMARY KEY (app_id, hook_id, scope);
ALTER TABLE ONLY public.knowledge_files
    ADD CONSTRAINT knowledge_files_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.knowledge_passages
    ADD CONSTRAINT knowledge_passages_pkey PRIMARY KEY (file_id, "position");
ALTER TABLE ONLY public.mcp_tool_lists
    ADD CONSTRAINT mcp_tool_lists_pkey PRIMARY KEY (app_id, server_id, fingerprint);
ALTER TABLE ONLY public.memory_notes
    ADD CONSTRAINT memory_notes_pkey PRIMARY KEY (session_id, kind, number);
ALTER TABLE ONLY public.message_keys
    ADD CONSTRAINT message_keys_pkey PRIMARY KEY (session_id, key);
ALTER TABLE ONLY public.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.password_links
    ADD CONSTRAINT password_links_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.password_tries
    ADD CONSTRAINT password_tries_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.pipeline_versions
    ADD CONSTRAINT pipeline_versions_pkey PRIMARY KEY (pipeline_id, version);
ALTER TABLE ONLY public.pipelines
    ADD CONSTRAINT pipelines_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.preferences
    ADD CONSTRAINT preferences_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.preview_events
    ADD CONSTRAINT preview_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.preview_values
    ADD CONSTRAINT preview_values_pkey PRIMARY KEY (session_id, channel, key);
ALTER TABLE ONLY public.rate_marks
    ADD CONSTRAINT rate_marks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.read_marks
    ADD CONSTRAINT read_marks_pkey PRIMARY KEY (schedule_id, session_id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.seen_files
    ADD CONSTRAINT seen_files_pkey PRIMARY KEY (session_id, path);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.shared_chats
    ADD CONSTRAINT shared_chats_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.skipped_slots
    ADD CONSTRAINT skipped_slots_pkey PRIMARY KEY (schedule_id, due_at);
ALTER TABLE ONLY public.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.verifications
    ADD CONSTRAINT verifications_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workspace_appends
    ADD CONSTRAINT workspace_appends_pkey PRIMARY KEY (session_id, path, generation, "position");
ALTER TABLE ONLY public.workspace_files
    ADD CONSTRAINT workspace_files_pkey PRIMARY KEY (session_id, path);
CREATE INDEX jobs_main_index ON graphile_worker._private_jobs USING btree (priority, run_at) INCLUDE (id, task_id, job_queue_id) WHERE (is_available = true);
CREATE INDEX jobs_no_queue_index ON graphile_worker._private_jobs USING btree (priority, run_at) INCLUDE (id, task_id) WHERE ((is_available = true) AND (job_queue_id IS NULL));
CREATE INDEX accounts_user_id_idx ON public.accounts USING btree (user_id);
CREATE UNIQUE INDEX api_tokens_hash_key ON public.api_tokens USING btree (hash);
CREATE INDEX api_tokens_user_id_created_at_idx ON public.api_tokens USING btree (user_id, created_at);
CREATE INDEX approvals_user_id_created_at_idx ON public.approvals USING btree (user_id, created_at);
CREATE INDEX arrival_keys_created_at_idx ON public.arrival_keys USING btree (created_at);
CREATE INDEX attachments_stream_id_idx ON public.attachments USING btree (stream_id);
CREATE UNIQUE INDEX browser_sessions_token_key ON public.browser_sessions USING btree (token);
CREATE INDEX browser_sessions_user_id_idx ON public.browser_sessions USING btree (user_id);
CREATE UNIQUE INDEX channels_app_id_provider_key ON public.channels USING btree (app_id, provider);
CREATE UNIQUE INDEX credentials_name_app_id_user_id_key ON public.credentials USING btree (name, app_id, user_id);
CREATE INDEX delegations_blocks_id_idx ON public.delegations USING btree (blocks_id);
CREATE INDEX delegations_session_id_idx ON public.delegations USING btree (session_id);
CREATE INDEX deliveries_app_id_place_idx ON public.deliveries USING btree (app_id, place);
CREATE INDEX deliveries_app_id_provider_status_place_idx ON public.deliveries USING btree (app_id, provider, status, place);
CREATE INDEX events_at_idx ON public.events USING btree (at) WHERE (entry IS NOT NULL);
CREATE INDEX events_terms_idx ON public.events USING gin (terms) WITH (gin_pending_list_limit='64') WHERE (terms IS NOT NULL);
CREATE UNIQUE INDEX knowledge_files_app_id_collection_name_key ON public.knowledge_files USING btree (app_id, collection, name);
CREATE INDEX knowledge_passages_words_idx ON public.knowledge_passages USING gin (words);
CREATE INDEX notifications_attachment_id_idx ON public.notifications USING btree (attachment_id);
CREATE INDEX notifications_user_id_created_at_idx ON public.notifications USING btree (user_id, created_at);
CREATE UNIQUE INDEX password_links_hash_key ON public.password_links USING btree (hash);
CREATE UNIQUE INDEX pipelines_user_id_name_key ON public.pipelines USING btree (user_id, name);
CREATE INDEX preview_events_session_id_id_idx ON public.preview_events USING btree (session_id, id);
CREATE INDEX rate_marks_app_id_key_at_idx ON public.rate_marks USING btree (app_id, key, at);
CREATE INDEX runs_pipeline_id_created_at_idx ON public.runs USING btree (pipeline_id, created_at);
CREATE UNIQUE INDEX runs_schedule_id_due_at_key ON public.runs USING btree (schedule_id, due_at);
CREATE INDEX runs_user_id_created_at_idx ON public.runs USING btree (user_id, created_at);
CREATE UNIQUE INDEX schedules_pipeline_id_key ON public.schedules USING btree (pipeline_id);
CREATE INDEX schedules_user_id_status_idx ON public.schedules USING btree (user_id, status);
CREATE INDEX sessions_client_key_idx ON public.sessions USING btree (client_key);
CREATE INDEX sessions_parent_id_idx ON public.sessions USING btree (parent_id);
CREATE INDEX sessions_user_id_active_at_idx ON public.sessions USING btree (user_id, active_at);
CREATE INDEX streams_owner_idx ON public.streams USING btree (owner);
CREATE UNIQUE INDEX users_email_key ON public.users USING btree (email);
CREATE INDEX verifications_identifier_idx ON public.verifications USING btree (identifier);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.api_tokens
    ADD CONSTRAINT api_tokens_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.app_versions
    ADD CONSTRAINT app_versions_app_id_fkey FOREIGN KEY (app_id) REFERENCES public.apps(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.attachments
    ADD CONSTRAINT attachments_stream_id_fkey FOREIGN KEY (stream_id) REFERENCES public.streams(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.browser_sessions
    ADD CONSTRAINT browser_sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.database_connections
    ADD CONSTRAINT database_connections_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.delegations
    ADD CONSTRAINT delegations_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_stream_id_fkey FOREIGN KEY (stream_id) REFERENCES public.streams(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.knowledge_passages
    ADD CONSTRAINT knowledge_passages_file_id_fkey FOREIGN KEY (file_id) REFERENCES public.knowledge_files(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.memory_notes
    ADD CONSTRAINT memory_notes_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.notifications
    ADD CONSTRAINT notifications_attachment_id_fkey FOREIGN KEY (attachment_id) REFERENCES public.attachments(id) ON UPDATE CASCADE ON DELETE SET NULL;
ALTER TABLE ONLY public.password_links
    ADD CONSTRAINT password_links_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.pipeline_versions
    ADD CONSTRAINT pipeline_versions_pipeline_id_fkey FOREIGN KEY (pipeline_id) REFERENCES public.pipelines(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.preview_events
    ADD CONSTRAINT preview_events_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.preview_values
    ADD CONSTRAINT preview_values_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.read_marks
    ADD CONSTRAINT read_marks_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_id_fkey FOREIGN KEY (id) REFERENCES public.streams(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT schedules_pipeline_id_fkey FOREIGN KEY (pipeline_id) REFERENCES public.pipelines(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.seen_files
    ADD CONSTRAINT seen_files_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_app_id_fkey FOREIGN KEY (app_id) REFERENCES public.apps(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY public.skipped_slots
    ADD CONSTRAINT skipped_slots_schedule_id_fkey FOREIGN KEY (schedule_id) REFERENCES public.schedules(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.workspace_appends
    ADD CONSTRAINT workspace_appends_session_id_path_fkey FOREIGN KEY (session_id, path) REFERENCES public.workspace_files(session_id, path) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public.workspace_files
    ADD CONSTRAINT workspace_files_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE graphile_worker._private_job_queues ENABLE ROW LEVEL SECURITY;
ALTER TABLE graphile_worker._private_jobs ENABLE ROW LEVEL SECURITY;
ALTER TABLE graphile_worker._private_known_crontabs ENABLE ROW LEVEL SECURITY;
ALTER TABLE graphile_worker._private_tasks ENABLE ROW LEVEL SECURITY;
