-- A function, because Postgres never runs a query in parallel if it has a subquery that reads the outer row.
CREATE FUNCTION call_has_later_entry(stream text, after integer, call_id text) RETURNS boolean
LANGUAGE sql STABLE PARALLEL SAFE
RETURN (
  SELECT seq FROM events WHERE stream_id = stream AND seq > after AND entry ->> 'callId' = call_id ORDER BY seq LIMIT 1
) IS NOT NULL;
