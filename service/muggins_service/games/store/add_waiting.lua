#!lua
-- Count a game among those that an address has waiting, if there is room.
-- KEYS: the address's waiting games
-- ARGV: the game's id; now; the most that there may be; how long a game can wait (ms)
-- Returns 1, or 0 if there is no room.
if redis.call("ZCARD", KEYS[1]) >= tonumber(ARGV[3]) then
  return redis.call("ZSCORE", KEYS[1], ARGV[1]) and 1 or 0
end
redis.call("ZADD", KEYS[1], ARGV[2], ARGV[1])
redis.call("PEXPIRE", KEYS[1], ARGV[4], "NX")
redis.call("PEXPIRE", KEYS[1], ARGV[4], "GT")
return 1
