#!lua
-- Put a game in its places among an account's games, and wake the account's listeners.
-- KEYS: index, entries, feed, moved
-- ARGV: the game's id; the channel; now; the game's mark; the mark that is news only as a start;
--       the game's revision; then its places, each of which is a member of the index once the id is added
-- With no channel, it is only for a game that has moved: otherwise a later reader has come first.
local id, channel, now, mark, started, revision = unpack(ARGV, 1, 6)
local awaited = tonumber(redis.call("ZSCORE", KEYS[4], id))
if channel == "" and not awaited then
  return
end
if awaited and awaited <= tonumber(revision) then
  redis.call("ZREM", KEYS[4], id)
end
local last_mark, last_places = string.match(redis.call("HGET", KEYS[2], id) or "|", "(.-)|(.*)")

local stale = {}
for place in string.gmatch(last_places, "[^|]+") do
  stale[place] = true
end
for index = 7, #ARGV do
  if not stale[ARGV[index]] then
    redis.call("ZADD", KEYS[1], 0, ARGV[index] .. id)
  end
  stale[ARGV[index]] = nil
end
for place in pairs(stale) do
  redis.call("ZREM", KEYS[1], place .. id)
end
redis.call("HSET", KEYS[2], id, mark .. "|" .. table.concat(ARGV, "|", 7))

-- A mark that is a number is a turn, and a game that had one has started already.
local is_news = mark ~= "" and mark ~= last_mark and not (mark == started and tonumber(last_mark))
if is_news then
  -- By the clock where it can be, so that the count can't go back if a failover loses writes.
  local count = math.max((tonumber(redis.call("HGET", KEYS[2], "")) or 0) + 1, now * 1000)
  redis.call("HSET", KEYS[2], "", string.format("%.0f", count))
  redis.call("ZADD", KEYS[3], string.format("%.0f", count), id)
else
  redis.call("ZADD", KEYS[3], "NX", 0, id)
end
if channel ~= "" then
  redis.pcall("PUBLISH", channel, "")
end
