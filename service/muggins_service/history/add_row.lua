#!lua
-- Add a game's row to a person's history, unless it is there or they have been erased since.
-- KEYS: history; when its person was erased
-- ARGV: when the game ended; the row; how many of its first bytes name the game; the time before
--       which rows are dropped; how long rows are kept (ms)
if tonumber(redis.call("GET", KEYS[2]) or 0) >= tonumber(ARGV[1]) then
  return
end
-- The rest of a row may differ, since an erasure changes it.
local game = string.sub(ARGV[2], 1, ARGV[3])
for _, row in ipairs(redis.call("ZRANGE", KEYS[1], ARGV[1], ARGV[1], "BYSCORE")) do
  if string.sub(row, 1, ARGV[3]) == game then
    return
  end
end
redis.call("ZADD", KEYS[1], ARGV[1], ARGV[2])
redis.call("ZREMRANGEBYSCORE", KEYS[1], "-inf", "(" .. ARGV[4])
redis.call("PEXPIRE", KEYS[1], ARGV[5])
