-- Move a record's counts against one opponent to another, and drop the first.
-- KEYS: record, opponents
-- ARGV: the first one's sort name; the other's; the other; then the names of the counts
local from, to = ":" .. ARGV[1], ":" .. ARGV[2]
if redis.call("ZREM", KEYS[2], ARGV[1]) == 0 then
  return
end
redis.call("ZADD", KEYS[2], 0, ARGV[2])
redis.call("HSET", KEYS[1], "opponent" .. to, ARGV[3])
redis.call("HDEL", KEYS[1], "opponent" .. from)
for index = 4, #ARGV do
  local count = redis.call("HGET", KEYS[1], ARGV[index] .. from) or 0
  redis.call("HINCRBY", KEYS[1], ARGV[index] .. to, count)
  redis.call("HDEL", KEYS[1], ARGV[index] .. from)
end
