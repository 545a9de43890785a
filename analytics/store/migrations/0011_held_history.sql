-- For turns of the Responses API whose history the provider holds. `held_conversation` is a keyed
-- hash of the provider's conversation id. `history_from` names the earlier exchanges whose text was
-- copied into this one's, so that deleting one of them reaches the copy. `item_id` is the id of the
-- answer's message, for an `item_reference`.
ALTER TABLE exchanges
    ADD COLUMN IF NOT EXISTS item_id String AFTER response_id,
    ADD COLUMN IF NOT EXISTS held_conversation String AFTER hidden_history,
    ADD COLUMN IF NOT EXISTS history_from Array(String) CODEC(ZSTD) AFTER held_conversation;

ALTER TABLE exchanges
    ADD INDEX IF NOT EXISTS by_response response_id TYPE bloom_filter(0.001) GRANULARITY 1,
    ADD INDEX IF NOT EXISTS by_item item_id TYPE bloom_filter(0.001) GRANULARITY 1,
    ADD INDEX IF NOT EXISTS by_conversation held_conversation TYPE bloom_filter(0.001) GRANULARITY 1;
