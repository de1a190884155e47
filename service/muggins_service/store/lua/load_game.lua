-- Read a game as of one moment.
-- KEYS: game, events, receipts, outbox
-- ARGV: a request key's digest, or ""; the seq after which events are wanted, or -1 for none
-- Returns {table, receipts or nil, events}, or nil if there is no such game.
local stored = redis.call("HGET", KEYS[1], "table")
if not stored then
  return false
end
local receipts = ARGV[1] ~= "" and redis.call("HGET", KEYS[3], ARGV[1])
local events = ARGV[2] == "-1" and {} or redis.call("LRANGE", KEYS[2], ARGV[2], -1)
return {stored, receipts, events}
