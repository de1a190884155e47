-- Delete a key only if it still holds the given value.
-- KEYS: the key
-- ARGV: the value
if redis.call("GET", KEYS[1]) == ARGV[1] then
  redis.call("DEL", KEYS[1])
end
