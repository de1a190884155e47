-- Read a game as of one moment.
-- KEYS: game, events, receipts, outbox, old receipts
-- ARGV: a request's digest, or ""; the seq after which events are wanted, or -1 for none;
--       the most events to read, or "" for any number
-- Returns {table, receipts or nil, the log's last items}, or nil if there is no such game.
local stored, seq = unpack(redis.call("HMGET", KEYS[1], "table", "seq"))
if not stored then
  return false
end
local receipts = ARGV[1] ~= ""
  and (redis.call("HGET", KEYS[3], ARGV[1]) or redis.call("HGET", KEYS[5], ARGV[1]))
-- An item has at least one event, so this many items are enough.
local wanted = ARGV[2] == "-1" and 0 or seq - ARGV[2]
if wanted <= 0 or wanted > (tonumber(ARGV[3]) or wanted) then
  return {stored, receipts, {}}
end
return {stored, receipts, redis.call("LRANGE", KEYS[2], -wanted, -1)}
