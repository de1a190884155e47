#!lua
-- Add a game to one person's record, unless it is there already.
-- KEYS: a marker that the game is counted, which lasts as long as the game; record; opponents
-- ARGV: milliseconds until the game expires; the opponent's sort name; the opponent; the format;
--       "wins" or "losses"; "games_won" or "games_lost"; how many games it is worth
-- Returns nil; or the record's format if that is newer, and then nothing is written.
local format = redis.call("HGET", KEYS[2], "format")
if format and tonumber(format) > tonumber(ARGV[4]) then
  return format
end
if not redis.call("SET", KEYS[1], ARGV[4], "NX", "PX", ARGV[1]) then
  return
end
local against = ":" .. ARGV[2]
redis.call("ZADD", KEYS[3], 0, ARGV[2])
redis.call("HSET", KEYS[2], "format", ARGV[4], "opponent" .. against, ARGV[3])
for _, scope in ipairs({"", against}) do
  redis.call("HINCRBY", KEYS[2], ARGV[5] .. scope, 1)
  redis.call("HINCRBY", KEYS[2], ARGV[6] .. scope, ARGV[7])
end
