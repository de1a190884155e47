#!lua
-- Put an account's seek in its pool, in place of any other that it has, unless that is paired.
-- KEYS: the account's seek, the pool
-- ARGV: the seeker; the request that asks; now; when the seek ends; the most that a pool holds
-- Returns everyone in the pool; or nothing if the account is paired, or the pool is full.
local seeker, asker, now, ends, most = unpack(ARGV)
if redis.call("HEXISTS", KEYS[1], "pairing") == 1 then
  return {}
end
redis.call("ZREMRANGEBYSCORE", KEYS[2], "-inf", now)
redis.call("ZREM", KEYS[2], redis.call("HGET", KEYS[1], "seeker") or "")
if redis.call("ZCARD", KEYS[2]) >= tonumber(most) then
  return {}
end
redis.call("HSET", KEYS[1], "seeker", seeker, "pool", KEYS[2], "asker", asker)
redis.call("PEXPIRE", KEYS[1], ends - now)
redis.call("ZADD", KEYS[2], ends, seeker)
redis.call("PEXPIRE", KEYS[2], ends - now, "NX")
redis.call("PEXPIRE", KEYS[2], ends - now, "GT")
return redis.call("ZRANGE", KEYS[2], 0, -1)
