-- Replace a row, unless it has changed since it was read.
-- KEYS: history
-- ARGV: the row; its replacement
-- Returns 1, or 0 if the row is not there.
local finished_at = redis.call("ZSCORE", KEYS[1], ARGV[1])
if not finished_at then
  return 0
end
-- In this order, or a history of one row would lose its expiry.
redis.call("ZADD", KEYS[1], finished_at, ARGV[2])
redis.call("ZREM", KEYS[1], ARGV[1])
return 1
