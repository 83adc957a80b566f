-- CreateTable
CREATE TABLE "token_usage" (
    "minute" TIMESTAMPTZ(3) NOT NULL,
    "app_id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "input" BIGINT NOT NULL,
    "output" BIGINT NOT NULL,
    "estimated" BIGINT NOT NULL,

    CONSTRAINT "token_usage_pkey" PRIMARY KEY ("minute","app_id","user_id","model")
);

-- CreateTable
CREATE TABLE "daily_tokens" (
    "app_id" TEXT NOT NULL,
    "day" DATE NOT NULL,
    "user_id" TEXT NOT NULL,
    "tokens" BIGINT NOT NULL,

    CONSTRAINT "daily_tokens_pkey" PRIMARY KEY ("app_id","day","user_id")
);

-- CreateTable
CREATE TABLE "metric_totals" (
    "metric" TEXT NOT NULL,
    "series" TEXT NOT NULL,
    "labels" JSONB NOT NULL,
    "value" DOUBLE PRECISION NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "metric_totals_pkey" PRIMARY KEY ("series","labels")
);

-- CreateTable
CREATE TABLE "unreported_failures" (
    "stream_id" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "alert_id" TEXT,

    CONSTRAINT "unreported_failures_pkey" PRIMARY KEY ("stream_id","seq")
);

-- CreateTable
CREATE TABLE "alert_pace" (
    "id" INTEGER NOT NULL,
    "next_at" TIMESTAMPTZ(3) NOT NULL,
    "streak" INTEGER NOT NULL,

    CONSTRAINT "alert_pace_pkey" PRIMARY KEY ("id")
);

INSERT INTO alert_pace (id, next_at, streak) VALUES (1, now(), 0);

-- A trigger, so that a failure is queued by the very commit that records it, whichever process and code path makes it.
CREATE FUNCTION queue_failure() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.entry ->> 'outcome' = 'failed' AND NEW.entry ->> 'kind' IN ('hook', 'run') THEN
    INSERT INTO unreported_failures (stream_id, seq, at) VALUES (NEW.stream_id, NEW.seq, NEW.at) ON CONFLICT DO NOTHING;
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER queue_failure AFTER INSERT ON events FOR EACH ROW
WHEN (strpos(NEW.entry::text, '"outcome":"failed"') > 0) EXECUTE FUNCTION queue_failure();

-- The Overview has counted tokens from the log until now, so the last 31 days are carried over.
INSERT INTO token_usage (minute, app_id, user_id, model, input, output, estimated)
SELECT date_trunc('minute', at), app_id, user_id, left(data ->> 'model', 200),
  sum(coalesce(substring(data #>> '{usage,input}' FROM '^\d{1,9}$')::bigint, 0)),
  sum(coalesce(substring(data #>> '{usage,output}' FROM '^\d{1,9}$')::bigint, 0)), 0
FROM events JOIN sessions ON sessions.id = stream_id
WHERE type = 'model.replied' AND at > now() - interval '31 days' AND data ->> 'usage' IS NOT NULL
GROUP BY 1, 2, 3, 4;

INSERT INTO daily_tokens (app_id, day, user_id, tokens)
SELECT app_id, (minute AT TIME ZONE 'UTC')::date, user_id, sum(input + output) FROM token_usage GROUP BY 1, 2, 3;
