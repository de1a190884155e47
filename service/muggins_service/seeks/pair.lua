#!lua
-- Pair two seekers, if both are still waiting as they were.
-- KEYS: one's own seek, the other's, the pool
-- ARGV: one's own seeker, the other; the pairing; its lifetime
-- Returns 0 if they are paired, or else which of the two has gone: 1 or 2.
for index = 1, 2 do
  local seeker, pool, pairing = unpack(redis.call("HMGET", KEYS[index], "seeker", "pool", "pairing"))
  if pairing or seeker ~= ARGV[index] or pool ~= KEYS[3] then
    redis.call("ZREM", KEYS[3], ARGV[index])
    return index
  end
end
for index = 1, 2 do
  redis.call("HSET", KEYS[index], "pairing", ARGV[3])
  redis.call("PEXPIRE", KEYS[index], ARGV[4])
  redis.call("ZREM", KEYS[3], ARGV[index])
end
return 0
