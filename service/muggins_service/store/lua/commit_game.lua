#!lua
-- Write a game's next revision with all that goes with it and wake its listeners, or do nothing.
-- The first line makes a full Redis refuse the script before it starts, not halfway.
-- KEYS: game, events, receipts, outbox
-- ARGV: the new revision; the table; milliseconds until the game expires;
--       a request key's digest, or ""; its receipts; milliseconds to keep them;
--       a webhook message's id, or ""; the message; then the events
-- Returns 1, or 0 if another commit came first.
local revision, lifetime = tonumber(ARGV[1]), ARGV[3]
if tonumber(redis.call("HGET", KEYS[1], "revision") or 0) ~= revision - 1 then
  return 0
end
redis.call("HSET", KEYS[1], "revision", ARGV[1], "table", ARGV[2])
redis.call("PEXPIRE", KEYS[1], lifetime)
if #ARGV > 8 then
  redis.call("RPUSH", KEYS[2], unpack(ARGV, 9))
  redis.call("PUBLISH", KEYS[1], "")
end
redis.call("PEXPIRE", KEYS[2], lifetime)
if ARGV[4] ~= "" then
  redis.call("HSET", KEYS[3], ARGV[4], ARGV[5])
end
-- On every commit, since receipts cut short to an earlier lifetime must now last longer.
redis.call("PEXPIRE", KEYS[3], ARGV[6])
redis.call("PEXPIRE", KEYS[3], lifetime, "LT")
if ARGV[7] ~= "" then
  redis.call("HSET", KEYS[4], ARGV[7], ARGV[8])
end
redis.call("PEXPIRE", KEYS[4], lifetime)
return 1
