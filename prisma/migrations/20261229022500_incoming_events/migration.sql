-- AlterTable
ALTER TABLE "deliveries" ADD COLUMN     "action" JSON;

-- CreateTable
CREATE TABLE "channel_owners" (
    "app_id" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,

    CONSTRAINT "channel_owners_pkey" PRIMARY KEY ("app_id","provider")
);

-- CreateTable
CREATE TABLE "incoming_events" (
    "turn_id" TEXT NOT NULL,
    "place" BIGSERIAL NOT NULL,
    "app_id" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "session_id" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'queued',
    "max_concurrent" INTEGER,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "incoming_events_pkey" PRIMARY KEY ("turn_id")
);

-- CreateIndex
CREATE INDEX "incoming_events_app_id_place_idx" ON "incoming_events"("app_id", "place");

-- CreateIndex
CREATE INDEX "incoming_events_app_id_provider_status_idx" ON "incoming_events"("app_id", "provider", "status");

-- CreateIndex
CREATE INDEX "incoming_events_session_id_idx" ON "incoming_events"("session_id");

-- AddForeignKey
ALTER TABLE "incoming_events" ADD CONSTRAINT "incoming_events_session_id_fkey" FOREIGN KEY ("session_id") REFERENCES "sessions"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- List the events that have already arrived.
WITH endings AS MATERIALIZED (
  SELECT data ->> 'turnId' AS turn_id, coalesce(data ->> 'status', 'dropped') AS status
  FROM events WHERE type IN ('turn.ended', 'event.dropped')
), arrivals AS MATERIALIZED (
  SELECT data ->> 'turnId' AS turn_id, data -> 'event' ->> 'provider' AS provider, stream_id, seq, at
  FROM events WHERE type = 'event.arrived'
)
INSERT INTO incoming_events (turn_id, app_id, provider, session_id, seq, status, created_at)
SELECT turn_id, app_id, provider, stream_id, seq, coalesce(endings.status, 'running'), at
FROM arrivals JOIN sessions ON sessions.id = stream_id LEFT JOIN endings USING (turn_id)
ORDER BY at
ON CONFLICT DO NOTHING;
