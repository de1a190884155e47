#!lua
-- Write a game's next revision with all that goes with it and wake its listeners, or do nothing.
-- The first line makes a full Redis refuse the script before it starts, not halfway.
-- KEYS: game, events, receipts, outbox, old receipts; for a new game, its tombstone
-- ARGV: as named below, then each message's id and value. Lifetimes are in milliseconds.
--       `events`, `request` and `replaces` are "" where there are none.
--       `day` is the game's age in days.
-- Returns 1, or 0 if another commit came first.
local revision, seq, stored, lifetime, events = unpack(ARGV, 1, 5)
local request, receipts, receipts_lifetime, day, replaces, receipt_count = unpack(ARGV, 6, 11)
local workers_mark, other_channels = unpack(ARGV, 12, 13)
local last_stored, last_day = unpack(redis.call("HMGET", KEYS[1], "table", "day"))
-- The revision alone won't do: after a failover, another commit may have taken the same number.
if (last_stored or "") ~= replaces then
  return 0
end
-- The request that created a deleted game may be sent again, or a copy of it still be under way.
if KEYS[6] and redis.call("EXISTS", KEYS[6]) == 1 then
  return 0
end
-- One receipt means that the worker knows of no earlier use of the request's key. But if its table
-- came from its cache, it hasn't looked.
if receipt_count == "1" then
  if redis.call("HEXISTS", KEYS[3], request) + redis.call("HEXISTS", KEYS[5], request) > 0 then
    return 0
  end
end
redis.call("HSET", KEYS[1], "revision", revision, "seq", seq, "table", stored)
redis.call("PEXPIRE", KEYS[1], lifetime)
if events ~= "" then
  redis.call("RPUSH", KEYS[2], events)
end
redis.call("PEXPIRE", KEYS[2], lifetime)

-- A hash expires as a whole, so each day's receipts are set aside when the next day's begin.
-- A game that an earlier release stored has no `day`, and its receipts may be from today.
if not last_day or tonumber(day) > tonumber(last_day) then
  if last_day and redis.call("EXISTS", KEYS[3]) == 1 then
    redis.call("RENAME", KEYS[3], KEYS[5])
    redis.call("PEXPIRE", KEYS[5], receipts_lifetime)
  end
  redis.call("HSET", KEYS[1], "day", day)
end
if day ~= "0" then
  redis.call("PEXPIRE", KEYS[5], lifetime, "LT")
end
if request ~= "" then
  redis.call("HSET", KEYS[3], request, receipts)
end
-- Receipts never outlast the game. So when a commit keeps the game longer, it renews them too.
if redis.call("PEXPIRE", KEYS[3], receipts_lifetime) == 1 then
  redis.call("PEXPIRE", KEYS[3], lifetime, "LT")
end

if #ARGV > 13 then
  redis.call("HSET", KEYS[4], unpack(ARGV, 14))
end
redis.call("PEXPIRE", KEYS[4], lifetime)
-- Last, and allowed to fail: a Redis user may lose its channels, and the commit must stay whole.
if events ~= "" then
  redis.pcall("PUBLISH", KEYS[1], workers_mark)
end
for channel in string.gmatch(other_channels, "%S+") do
  redis.pcall("PUBLISH", channel, "")
end
return 1
