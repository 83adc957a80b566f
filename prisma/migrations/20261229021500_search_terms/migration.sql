-- Files with version 1 are split again when they are next searched.
ALTER TABLE "knowledge_files" ADD COLUMN     "index_version" INTEGER NOT NULL DEFAULT 1;

-- An event's hash covers its terms, so those that are already stored can't be replaced. This works out what they lack,
-- as lib/core/search/words.ts does for new ones: each word without its accents, and the character pairs of unspaced text.
CREATE FUNCTION normalized_terms(terms tsvector, content text) RETURNS tsvector
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (
  WITH source AS (
    SELECT '[\u0e01-\u0e4e\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3]+' AS unspaced,
      normalize(regexp_replace(
        normalize(array_to_string(tsvector_to_array(terms), ' '), NFKD), '[\u0300-\u036f]', '', 'g'), NFC) AS words
  )
  SELECT array_to_tsvector(array_remove(
    string_to_array(regexp_replace(words, unspaced, ' ', 'g'), ' ') || ARRAY(
      SELECT substr(run[1], place, 2)
      FROM regexp_matches(words || ' ' || normalize(content, NFKC), unspaced, 'g') AS run,
        generate_series(1, length(run[1])) AS place
    ), ''))
  FROM source
);

-- What a search of the audit log matches. Terms that hold '#v2' are complete, and all others gain '#v1'.
CREATE FUNCTION search_terms(terms tsvector, entry json, data json) RETURNS tsvector
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE
  WHEN terms @@ '#v2'::tsquery THEN terms
  WHEN octet_length(terms::text) = length(terms::text) THEN terms || '#v1'::tsvector
  ELSE terms || '#v1'::tsvector || normalized_terms(terms, entry::text || left(data::text, 2000))
END;

DROP INDEX "events_terms_idx";

CREATE INDEX "events_search_terms_idx" ON "events" USING GIN (search_terms("terms", "entry", "data"))
WITH (gin_pending_list_limit = 64) WHERE (terms IS NOT NULL);
