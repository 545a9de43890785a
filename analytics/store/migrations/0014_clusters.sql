-- Why a gap only warns and does not fire: 'one_conversation', 'look_alikes' or 'unread'.
ALTER TABLE alerts ADD COLUMN IF NOT EXISTS warning Nullable(String) AFTER unread_share;

-- Labels in one cluster are not independent. An empty one means the label's own exchange.
ALTER TABLE labels ADD COLUMN IF NOT EXISTS cluster String AFTER error;
ALTER TABLE labels ADD COLUMN IF NOT EXISTS weight Float64 DEFAULT 1 AFTER cluster;
