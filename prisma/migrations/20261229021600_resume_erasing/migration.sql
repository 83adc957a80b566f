-- A chat that was deleted while its session_end hooks ran may still have its events. Waking it erases them.
-- This is a loop because a new database has no job queue yet, and no chats.
DO $$
DECLARE chat record;
BEGIN
  FOR chat IN SELECT id FROM sessions WHERE deleted_at IS NOT NULL LOOP
    PERFORM graphile_worker.add_job('advance', json_build_object('streamId', chat.id));
  END LOOP;
END $$;
