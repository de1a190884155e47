-- Replace a string only if it is as expected. "" stands for no key, on either side.
-- KEYS: the key
-- ARGV: the expected value; its replacement
-- Returns 1, or 0 if the value was another.
if (redis.call("GET", KEYS[1]) or "") ~= ARGV[1] then
  return 0
end
if ARGV[2] == "" then
  redis.call("DEL", KEYS[1])
else
  redis.call("SET", KEYS[1], ARGV[2])
end
return 1
