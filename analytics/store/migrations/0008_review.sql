-- Of these, only a dispute's reason can hold the words of a conversation.

-- One row each time that the review queue offers a verdict, which is always of the first choice.
CREATE TABLE IF NOT EXISTS draws (
    key String,
    exchange String,
    rule LowCardinality(String),
    rule_version LowCardinality(String),
    instrument LowCardinality(String),          -- with the next three, the stratum
    deployment LowCardinality(String),
    source LowCardinality(String),
    outcome LowCardinality(String),             -- the judge's: pass or fail
    population UInt64,                          -- the stratum's verdicts, labelled or not
    probability Float64,                        -- the chance that this draw gave this verdict
    weight Float64,                             -- the exchanges that the verdict stands for
    drawn_at DateTime64(6, 'UTC'),
    expires DateTime('UTC')
)
ENGINE = ReplacingMergeTree
ORDER BY key
TTL expires
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60;

-- Every answer to a draw, corrections too. The one that counts is also in `labels`.
CREATE TABLE IF NOT EXISTS answers (
    exchange String,
    rule LowCardinality(String),
    key String,
    by String,
    applies Bool,
    passed Nullable(Bool),
    time DateTime64(6, 'UTC'),
    expires DateTime('UTC')
)
ENGINE = ReplacingMergeTree
ORDER BY (exchange, rule, time, key, by)
TTL expires
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60;

-- The next two are no random sample, so they are kept apart from `labels`.
CREATE TABLE IF NOT EXISTS chosen_labels (
    exchange String,
    rule LowCardinality(String),
    by String,
    applies Bool,
    passed Nullable(Bool),
    source LowCardinality(String),
    deployment LowCardinality(String),
    run LowCardinality(String),
    time DateTime64(6, 'UTC'),
    expires DateTime('UTC')
)
ENGINE = ReplacingMergeTree(time)
ORDER BY (exchange, rule, by)
TTL expires
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60;

CREATE TABLE IF NOT EXISTS disputes (
    exchange String,
    choice UInt16,
    rule LowCardinality(String),
    by String,
    outcome LowCardinality(String),             -- the judge's, which is disputed
    source LowCardinality(String),
    deployment LowCardinality(String),
    run LowCardinality(String),
    time DateTime64(6, 'UTC'),
    expires DateTime('UTC')
)
ENGINE = ReplacingMergeTree(time)
ORDER BY (exchange, choice, rule, by)
TTL expires
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60;

CREATE TABLE IF NOT EXISTS dispute_reasons (
    exchange String,
    choice UInt16,
    rule LowCardinality(String),
    by String,
    reason String CODEC(ZSTD),                  -- redacted
    source LowCardinality(String),
    deployment LowCardinality(String),
    run LowCardinality(String),
    time DateTime64(6, 'UTC'),
    expires DateTime('UTC')                     -- the text's
)
ENGINE = ReplacingMergeTree(time)
PARTITION BY toDate(expires)
ORDER BY (exchange, choice, rule, by)
TTL expires
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60, merge_with_ttl_timeout = 3600;

-- What was lately deleted, so that a sample or a probe's call that was under way is not stored.
CREATE TABLE IF NOT EXISTS forgotten (
    mark String,                                -- SHA-256 of a stored hash, or of an exchange's id
    time DateTime64(6, 'UTC')
)
ENGINE = ReplacingMergeTree(time)
ORDER BY mark
TTL toDateTime(time) + INTERVAL 7 DAY
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1;

-- Set where the text came with the label, which has no row in `exchanges` to be found by.
ALTER TABLE labels
    ADD COLUMN IF NOT EXISTS user_hash String AFTER error,
    ADD COLUMN IF NOT EXISTS conversation_hash String AFTER user_hash;
