#!lua
-- Write a game's next revision with all that goes with it and wake its listeners, or do nothing.
-- The first line makes a full Redis refuse the script before it starts, not halfway.
-- KEYS: game, events, receipts, outbox
-- ARGV: as named below. Lifetimes are in milliseconds. `assumed` is the table that the worker
--       started from without reading it. That, the log's entry, the request key's digest and the
--       webhook message's id are "" where there is none.
-- Returns 1, or 0 if another commit came first or the worker assumed wrongly.
local revision, assumed, seq, stored, lifetime, entry = unpack(ARGV, 1, 6)
local key_digest, receipts, receipts_lifetime, message_id, message = unpack(ARGV, 7, 11)
if assumed == "" then
  if tonumber(redis.call("HGET", KEYS[1], "revision") or 0) ~= revision - 1 then
    return 0
  end
-- By its bytes, since after a failover or a restore one revision can stand for another table.
elseif redis.call("HGET", KEYS[1], "table") ~= assumed then
  return 0
-- It has also assumed that the request is no repeat.
elseif key_digest ~= "" and redis.call("HEXISTS", KEYS[3], key_digest) == 1 then
  return 0
end
redis.call("HSET", KEYS[1], "revision", revision, "seq", seq, "table", stored)
redis.call("PEXPIRE", KEYS[1], lifetime)
if entry ~= "" then
  redis.call("RPUSH", KEYS[2], entry)
  redis.call("PUBLISH", KEYS[1], "")
end
redis.call("PEXPIRE", KEYS[2], lifetime)
if key_digest ~= "" then
  redis.call("HSET", KEYS[3], key_digest, receipts)
end
-- On every commit, since receipts cut short to an earlier lifetime must now last longer.
if redis.call("PEXPIRE", KEYS[3], receipts_lifetime) == 1 then
  redis.call("PEXPIRE", KEYS[3], lifetime, "LT")
end
if message_id ~= "" then
  redis.call("HSET", KEYS[4], message_id, message)
end
redis.call("PEXPIRE", KEYS[4], lifetime)
return 1
