-- Read the running totals of some series as they stood before each of two periods.
-- KEYS: running totals
-- ARGV: the two periods; then the series
-- Returns two texts for each series. One is empty where there had been no game.
local found = {}
for index = 3, #ARGV do
  local stem = ARGV[index] .. ":"
  for bound = 1, 2 do
    local member = redis.call("ZRANGE", KEYS[1], "(" .. stem .. ARGV[bound], "[" .. stem, "BYLEX", "REV", "LIMIT", 0, 1)[1]
    found[#found + 1] = string.match(member or " ", " (.*)")
  end
end
return found
