-- Delete a game and wake its listeners, unless it has changed since it was read.
-- KEYS: game, events, receipts, outbox, old receipts, tombstone
-- ARGV: the table as it was read; the digest of the request; how long the tombstone lasts (ms)
-- Returns 1, or 0 if a commit came first.
if redis.call("HGET", KEYS[1], "table") ~= ARGV[1] then
  return 0
end
redis.call("DEL", unpack(KEYS, 1, 5))
redis.call("SET", KEYS[6], ARGV[2], "PX", ARGV[3])
redis.pcall("PUBLISH", KEYS[1], "")
return 1
