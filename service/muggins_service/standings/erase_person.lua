-- Take a person out of a league. Others' totals stay as they are.
-- KEYS: people, order, last played, running totals
-- ARGV: the person's id
local number = redis.call("HGET", KEYS[1], ARGV[1])
if not number then
  return
end
redis.call("ZREM", KEYS[2], redis.call("HGET", KEYS[1], "o" .. number))
redis.call("HDEL", KEYS[1], ARGV[1], "e" .. number, "t" .. number, "o" .. number)
redis.call("ZREM", KEYS[3], number)
redis.call("ZREMRANGEBYLEX", KEYS[4], "[" .. number .. ":", "(" .. number .. ";")
redis.call("ZREMRANGEBYLEX", KEYS[4], "[" .. number .. ">", "(" .. number .. "?")
