#!lua
-- Replace a tournament, unless another change came first.
-- KEYS: the tournament
-- ARGV: the version that it replaces, or ""; its own; a field and its value;
--       milliseconds until it expires, or 0 to keep it; 1 to wake its listeners, or 0
-- Returns 1, or 0 if the version was another.
if (redis.call("HGET", KEYS[1], "version") or "") ~= ARGV[1] then
  return 0
end
redis.call("DEL", KEYS[1])
redis.call("HSET", KEYS[1], "version", ARGV[2], ARGV[3], ARGV[4])
if ARGV[5] ~= "0" then
  redis.call("PEXPIRE", KEYS[1], ARGV[5])
end
if ARGV[6] == "1" then
  redis.pcall("PUBLISH", KEYS[1], "")
end
return 1
