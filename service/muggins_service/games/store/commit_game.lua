#!lua
-- Write a game's next revision with all that goes with it and wake its listeners, or do nothing.
-- The first line makes a full Redis refuse the script before it starts, not halfway.
-- KEYS: game, events, receipts, outbox
-- ARGV: as named below, then each message's id and value. Lifetimes are in milliseconds.
--       `events` and `request` are "" where there are none.
-- Returns 1, or 0 if another commit came first.
local revision, seq, stored, lifetime, events, request, receipts, receipts_lifetime = unpack(ARGV)
if tonumber(redis.call("HGET", KEYS[1], "revision") or 0) ~= revision - 1 then
  return 0
end
redis.call("HSET", KEYS[1], "revision", revision, "seq", seq, "table", stored)
redis.call("PEXPIRE", KEYS[1], lifetime)
if events ~= "" then
  redis.call("RPUSH", KEYS[2], events)
  redis.pcall("PUBLISH", KEYS[1], "")
end
redis.call("PEXPIRE", KEYS[2], lifetime)
if request ~= "" then
  redis.call("HSET", KEYS[3], request, receipts)
end
-- Receipts never outlast the game. So when a commit keeps the game longer, it renews them too.
if redis.call("PEXPIRE", KEYS[3], receipts_lifetime) == 1 then
  redis.call("PEXPIRE", KEYS[3], lifetime, "LT")
end
if #ARGV > 8 then
  redis.call("HSET", KEYS[4], unpack(ARGV, 9))
end
redis.call("PEXPIRE", KEYS[4], lifetime)
return 1
