-- Add to a rate limit's counter, which starts its window if it is new.
-- KEYS: the counter
-- ARGV: the amount; the window in seconds
local count = redis.call("INCRBY", KEYS[1], ARGV[1])
redis.call("EXPIRE", KEYS[1], ARGV[2], "NX")
return count
