-- None of these tables holds the words of a conversation.

-- The latest counts of each spool that is drained to Kafka.
CREATE TABLE IF NOT EXISTS spools (
    spool String,
    sent_at Float64,                            -- by the drain's clock
    closed Bool,                                -- its drain stopped in good order
    status String,                              -- JSON: the fields of `evalgap status`
    received_at DateTime64(3, 'UTC') DEFAULT now64(3)
)
ENGINE = ReplacingMergeTree(sent_at)
ORDER BY spool
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60;

-- What became of each spool's records, as sets of their numbers, so that none can count twice.
CREATE TABLE IF NOT EXISTS receipts (
    spool String,
    block UInt64,                               -- a record's number is block * 65536 + its place
    fate LowCardinality(String),                -- empty if stored, or else why it was dropped
    places AggregateFunction(groupBitmap, UInt32),
    settled_at SimpleAggregateFunction(max, UInt32)
)
ENGINE = AggregatingMergeTree
ORDER BY (spool, block, fate)
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60;

-- Each worker's heartbeat. Of the live ones, the oldest evaluates the alert.
CREATE TABLE IF NOT EXISTS workers (
    worker String,                              -- new at each start
    started_at Float64,
    gone Bool,
    lag_seconds Float64,
    stalled_seconds Float64,
    judge_down_seconds Float64,
    time DateTime64(6, 'UTC') DEFAULT now64(6)
)
ENGINE = ReplacingMergeTree(time)
ORDER BY worker
TTL toDateTime(time) + INTERVAL 1 DAY
SETTINGS old_parts_lifetime = 60;

-- What embedded mode keeps in the folder `paging`.
CREATE TABLE IF NOT EXISTS notes (
    name String,
    content String CODEC(ZSTD),                 -- JSON
    time DateTime64(6, 'UTC') DEFAULT now64(6)
)
ENGINE = ReplacingMergeTree(time)
ORDER BY name
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60;
