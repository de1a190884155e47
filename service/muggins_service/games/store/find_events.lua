-- Find the commit that made an event, without reading the rest of the log.
-- KEYS: events
-- ARGV: the event's seq
-- Returns a list of that one item, or of none if there is no log.
local low, high = 0, redis.call("LLEN", KEYS[1]) - 1
while low < high do
  local middle = math.ceil((low + high) / 2)
  -- After the format's byte comes a list whose second value is the commit's first seq.
  local read, commit = pcall(cmsgpack.unpack, string.sub(redis.call("LINDEX", KEYS[1], middle), 2))
  if read and type(commit) == "table" and (tonumber(commit[2]) or 0) > tonumber(ARGV[1]) then
    high = middle - 1
  else
    low = middle
  end
end
return redis.call("LRANGE", KEYS[1], low, low)
