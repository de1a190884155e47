#!lua flags=allow-oom
-- End an account's seek, if one of its fields is as expected. Its pool finds that out in time.
-- KEYS: the account's seek
-- ARGV: the field; its value; in how many milliseconds. A pairing is ended only by its own value.
local is_paired = redis.call("HEXISTS", KEYS[1], "pairing") == 1
if is_paired == (ARGV[1] == "pairing") and redis.call("HGET", KEYS[1], ARGV[1]) == ARGV[2] then
  redis.call("PEXPIRE", KEYS[1], ARGV[3])
end
