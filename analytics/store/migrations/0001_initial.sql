-- Every table replaces rows of equal key, so a write can be repeated. Read them with FINAL.
-- A row carries its own expiry, set from the retention in force when it was written.
-- Only `texts` and `reasons` hold the words of a conversation.

CREATE TABLE IF NOT EXISTS exchanges (
    id String,
    time DateTime64(3, 'UTC'),
    source LowCardinality(String),              -- production, eval or probe
    deployment LowCardinality(String),
    run LowCardinality(String),
    external_id String,                         -- the id in an imported file or a suite
    position UInt64,                            -- the row in that file
    upstream LowCardinality(String),
    api LowCardinality(String),
    model LowCardinality(String),
    model_version LowCardinality(String),
    response_id String,
    traceparent String,
    system_fingerprint String,
    decoding String,                            -- JSON
    prompt_chars UInt32,
    turns UInt32,
    hidden_history Bool,
    user_hash String,
    conversation_hash String,
    prompt_hash String,
    cluster String,
    rule LowCardinality(String),                -- the rule that the record named, if any
    tags Map(LowCardinality(String), String),
    error LowCardinality(String),               -- empty if the answer is whole
    finish_reasons Array(LowCardinality(String)),
    input_tokens Nullable(UInt32),
    output_tokens Nullable(UInt32),
    duration Nullable(Float32),
    p_proxy Float64,
    weight Float64,
    expires DateTime('UTC'),
    INDEX by_time time TYPE minmax GRANULARITY 1
)
ENGINE = ReplacingMergeTree
PARTITION BY (source, toYYYYMM(time))
ORDER BY id
TTL expires
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60;

CREATE TABLE IF NOT EXISTS texts (
    exchange String,
    source LowCardinality(String),
    deployment LowCardinality(String),
    run LowCardinality(String),
    messages String CODEC(ZSTD),                -- JSON, redacted
    choices String CODEC(ZSTD),                 -- JSON, redacted
    expires DateTime('UTC')
)
ENGINE = ReplacingMergeTree
PARTITION BY toDate(expires)
ORDER BY exchange
TTL expires
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60, merge_with_ttl_timeout = 3600, index_granularity = 1024;

-- One row each time that an instrument has read an exchange for a set of rules, also if it raised
-- none. Of an instrument's readings of one exchange, the latest counts.
CREATE TABLE IF NOT EXISTS judgements (
    exchange String,
    instrument LowCardinality(String),
    ruleset LowCardinality(String),
    evidence LowCardinality(String),
    time DateTime64(3, 'UTC'),
    source LowCardinality(String),
    deployment LowCardinality(String),
    run LowCardinality(String),
    refused Bool,
    candidates Array(LowCardinality(String)),
    judged_at DateTime64(3, 'UTC'),
    expires DateTime('UTC'),
    INDEX by_time time TYPE minmax GRANULARITY 1
)
ENGINE = ReplacingMergeTree(judged_at)
PARTITION BY (source, toYYYYMM(time))
ORDER BY (exchange, instrument, ruleset)
TTL expires
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60;

-- Repeats what a gap is sliced, weighted and clustered by, so that it needs no join.
CREATE TABLE IF NOT EXISTS verdicts (
    exchange String,
    choice UInt16,
    rule LowCardinality(String),
    rule_version LowCardinality(String),
    instrument LowCardinality(String),
    ruleset LowCardinality(String),
    evidence LowCardinality(String),
    kind LowCardinality(String),
    domain LowCardinality(String),
    severity LowCardinality(String),
    outcome LowCardinality(String),             -- pass, fail, not_applicable or unscored
    score Nullable(Float32),
    stage LowCardinality(String),
    code LowCardinality(String),
    gated Bool,
    refused Bool,
    vote_judges Array(LowCardinality(String)),
    vote_outcomes Array(LowCardinality(String)),
    vote_costs Array(Nullable(Float64)),
    time DateTime64(3, 'UTC'),
    source LowCardinality(String),
    deployment LowCardinality(String),
    run LowCardinality(String),
    position UInt64,
    model_version LowCardinality(String),
    system_fingerprint String,
    prompt_chars UInt32,
    turns UInt32,
    hidden_history Bool,
    user_hash String,
    conversation_hash String,
    prompt_hash String,
    cluster String,
    tags Map(LowCardinality(String), String),
    p_proxy Float64,                            -- the chance of getting through each stage
    p_budget Float64 DEFAULT 1,
    p_audit Float64 DEFAULT 1,
    weight Float64,                             -- an imported record's own weight
    judged_at DateTime64(3, 'UTC'),
    expires DateTime('UTC'),
    INDEX by_time time TYPE minmax GRANULARITY 1
)
ENGINE = ReplacingMergeTree(judged_at)
PARTITION BY (source, toYYYYMM(time))
ORDER BY (exchange, choice, rule, rule_version, instrument)
TTL expires
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60;

CREATE TABLE IF NOT EXISTS reasons (
    exchange String,
    choice UInt16,
    rule LowCardinality(String),
    rule_version LowCardinality(String),
    instrument LowCardinality(String),
    source LowCardinality(String),
    deployment LowCardinality(String),
    run LowCardinality(String),
    reason String CODEC(ZSTD),
    vote_reasons Array(String) CODEC(ZSTD),
    judged_at DateTime64(3, 'UTC'),
    expires DateTime('UTC')
)
ENGINE = ReplacingMergeTree(judged_at)
PARTITION BY toDate(expires)
ORDER BY (exchange, choice, rule, rule_version, instrument)
TTL expires
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
    old_parts_lifetime = 60, merge_with_ttl_timeout = 3600;

CREATE TABLE IF NOT EXISTS runs (
    name String,
    deployment String,
    suite String,
    origin LowCardinality(String),              -- run or import
    state LowCardinality(String),               -- unfinished, limited or complete
    digest String,                              -- of the first file imported into it
    started_at DateTime64(3, 'UTC'),
    updated_at DateTime64(6, 'UTC') DEFAULT now64(6)
)
ENGINE = ReplacingMergeTree(updated_at)
ORDER BY (name, deployment)
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1;

-- Of a suite's pins that apply by a given time, the one made last holds.
CREATE TABLE IF NOT EXISTS pins (
    deployment String,
    suite String,
    applies_from DateTime64(3, 'UTC'),
    run String,
    pinned_at DateTime64(6, 'UTC') DEFAULT now64(6)
)
ENGINE = ReplacingMergeTree(pinned_at)
ORDER BY (deployment, suite, applies_from, run)
SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1;
