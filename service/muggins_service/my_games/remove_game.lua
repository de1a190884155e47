-- Take a game out of an account's games.
-- KEYS: index, entries, feed, moved
-- ARGV: the game's id
local places = string.match(redis.call("HGET", KEYS[2], ARGV[1]) or "|", "|(.*)")
for place in string.gmatch(places, "[^|]+") do
  redis.call("ZREM", KEYS[1], place .. ARGV[1])
end
redis.call("HDEL", KEYS[2], ARGV[1])
redis.call("ZREM", KEYS[3], ARGV[1])
redis.call("ZREM", KEYS[4], ARGV[1])
if redis.call("EXISTS", KEYS[3]) == 0 then
  redis.call("DEL", KEYS[2])
end
