-- Read a game as of one moment.
-- KEYS: game, events, receipts, outbox
-- ARGV: a request's digest, or ""; the seq after which events are wanted, or -1 for none
-- Returns {table, receipts or nil, the log's last items}, or nil if there is no such game.
local stored, seq = unpack(redis.call("HMGET", KEYS[1], "table", "seq"))
if not stored then
  return false
end
local receipts = ARGV[1] ~= "" and redis.call("HGET", KEYS[3], ARGV[1])
-- An item has at least one event, so this many items are enough.
local wanted = ARGV[2] == "-1" and 0 or seq - ARGV[2]
return {stored, receipts, wanted > 0 and redis.call("LRANGE", KEYS[2], -wanted, -1) or {}}
