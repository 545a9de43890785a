-- What `/metrics` showed, twice a minute, so that ClickHouse alone can serve dashboards and alerts.
CREATE TABLE IF NOT EXISTS metrics (
    name LowCardinality(String),
    time DateTime('UTC') CODEC(Delta, ZSTD),
    instance LowCardinality(String),            -- one for each data directory
    labels Map(LowCardinality(String), String),
    series UInt64 MATERIALIZED cityHash64(instance, labels),
    value Float64 CODEC(ZSTD)
)
ENGINE = ReplacingMergeTree
PARTITION BY toMonday(time)
ORDER BY (name, time, series)
TTL time + INTERVAL 30 DAY
SETTINGS ttl_only_drop_parts = 1, old_parts_lifetime = 60;

-- One row for each time that on-call accepted a gap. A change of state writes it again.
CREATE TABLE IF NOT EXISTS acceptances (
    id String,
    deployment String,
    kind LowCardinality(String),                -- with `firing_since`, the one firing that it is for
    firing_since DateTime64(3, 'UTC'),
    time DateTime64(6, 'UTC'),
    until DateTime64(3, 'UTC'),
    reason String,
    by String,
    state LowCardinality(String),               -- active, withdrawn or worsened
    extent String CODEC(ZSTD),                  -- JSON: the gap that was accepted, by slice
    updated_at DateTime64(6, 'UTC') DEFAULT now64(6)
)
ENGINE = ReplacingMergeTree(updated_at)
ORDER BY (deployment, id)
TTL toDateTime(until) + INTERVAL 13 MONTH
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1;
