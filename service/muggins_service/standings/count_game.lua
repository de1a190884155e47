#!lua
-- Add a game to a league, unless it is there already. store.py describes the keys.
-- KEYS: people, order, last played, running totals; a marker that lasts as long as the game
-- ARGV: the marker's lifetime; the league's; the game's period; the earliest period to keep;
--       1 to keep the order and last played, or 0; then for each person their id,
--       entrant, folded name, totals, and "won" or "lost"
if not redis.call("SET", KEYS[5], 1, "NX", "PX", ARGV[1]) then
  return
end
local period, earliest, is_listed = ARGV[3], ARGV[4], ARGV[5] == "1"

local function plus(totals, more)
  local sums = {}
  for number in string.gmatch(more, "%S+") do
    sums[#sums + 1] = tonumber(number)
  end
  local index = 0
  for number in string.gmatch(totals, "%S+") do
    index = index + 1
    sums[index] = (sums[index] or 0) + number
  end
  return table.concat(sums, " "), sums
end

local function last_before(stem, end_period)
  return redis.call("ZRANGE", KEYS[4], "(" .. stem .. end_period, "[" .. stem, "BYLEX", "REV", "LIMIT", 0, 1)[1]
end

local function accumulate(series, more)
  local stem = series .. ":"
  local head = #stem + #period + 1
  -- There are later periods only if this game is counted late.
  local onwards = redis.call("ZRANGE", KEYS[4], "[" .. stem .. period, "(" .. series .. ";", "BYLEX")
  if string.sub(onwards[1] or "", 1, head) ~= stem .. period .. " " then
    local so_far = string.sub(last_before(stem, period) or "", head + 1)
    table.insert(onwards, 1, stem .. period .. " " .. so_far)
  end
  for _, member in ipairs(onwards) do
    redis.call("ZREM", KEYS[4], member)
    redis.call("ZADD", KEYS[4], 0, string.sub(member, 1, head) .. plus(string.sub(member, head + 1), more))
  end
  local oldest_needed = last_before(stem, earliest)
  if oldest_needed then
    redis.call("ZREMRANGEBYLEX", KEYS[4], "[" .. stem, "(" .. oldest_needed)
  end
end

local function move_in_order(number, name, sums, old_place)
  if old_place then
    redis.call("ZREM", KEYS[2], old_place)
  end
  -- Each is taken from a large number, so that as text the best comes first.
  local place = ""
  for rank = 1, 4 do
    place = place .. string.format("%.0f", 5e11 - sums[rank])
  end
  place = place .. name .. "\n" .. number
  redis.call("ZADD", KEYS[2], 0, place)
  redis.call("HSET", KEYS[1], "o" .. number, place)
  redis.call("ZADD", KEYS[3], "GT", period, number)
end

local numbers = {won = {}, lost = {}}
for index = 6, #ARGV, 5 do
  local id, entrant, name, more, outcome = unpack(ARGV, index, index + 4)
  local number = redis.call("HGET", KEYS[1], id) or redis.call("HINCRBY", KEYS[1], "count", 1)
  local before, place = unpack(redis.call("HMGET", KEYS[1], "t" .. number, "o" .. number))
  local totals, sums = plus(before or "", more)
  redis.call("HSET", KEYS[1], id, number, "e" .. number, entrant, "t" .. number, totals)
  if is_listed then
    move_in_order(number, name, sums, place)
  end
  accumulate(number, more)
  table.insert(numbers[outcome], number)
end
for _, winner in ipairs(numbers.won) do
  for _, loser in ipairs(numbers.lost) do
    accumulate(winner .. ">" .. loser, "1")
  end
end
for index = 1, 4 do
  redis.call("PEXPIRE", KEYS[index], ARGV[2])
end
