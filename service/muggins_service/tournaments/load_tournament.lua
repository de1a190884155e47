-- Read a tournament, unless the reader has it already.
-- KEYS: the tournament
-- ARGV: the version that the reader has
-- Returns nil if there is none; otherwise its version, and its value or "".
local version = redis.call("HGET", KEYS[1], "version")
if not version or version == "deleted" then
  return
end
return {version, version == ARGV[1] and "" or redis.call("HGET", KEYS[1], "tournament")}
