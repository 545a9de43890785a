-- The exchange that each question of `eval from-production` came from. Runs of such a suite never
-- expire, so neither does this, and `forget` can find their copies after the exchange has gone.
-- A row with no exchange says that the question's source was forgotten.
CREATE TABLE IF NOT EXISTS suite_sources (
    cluster String,                             -- as the suite's file names it
    exchange String,
    user_hash String,
    conversation_hash String
)
ENGINE = ReplacingMergeTree
ORDER BY (cluster, exchange)
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60;
