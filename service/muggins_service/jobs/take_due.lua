#!lua
-- Note that the service is up, and lease the jobs that are due.
-- A Redis that is full or read-only refuses this as it refuses moves, so that is an outage too.
-- KEYS: heartbeat, outages, then the queues
-- ARGV: now; the silence that makes an outage; how long outages are kept; how often the heartbeat
--       is saved; then for each queue the most jobs to take and how long to lease them (all ms)
-- Returns a list of jobs for each queue.
local now = tonumber(ARGV[1])
local heartbeat = redis.call("HMGET", KEYS[1], "last", "saved")
local last, saved = tonumber(heartbeat[1]) or now, tonumber(heartbeat[2]) or 0
if now - last > tonumber(ARGV[2]) then
  redis.call("ZADD", KEYS[2], ARGV[1], heartbeat[1])
  redis.call("ZREMRANGEBYSCORE", KEYS[2], "-inf", now - ARGV[3])
  saved = 0
end
if now - saved > tonumber(ARGV[4]) then
  redis.call("HSET", KEYS[1], "last", ARGV[1], "saved", ARGV[1])
elseif now > last then
  -- Kept off the disk, which an idle service would otherwise write many times a second.
  -- After a restart of Redis the outage then seems to have begun a little early.
  redis.set_repl(redis.REPL_NONE)
  redis.call("HSET", KEYS[1], "last", ARGV[1])
  redis.set_repl(redis.REPL_ALL)
end

local taken = {}
for queue = 1, #KEYS - 2 do
  local key, most, lease = KEYS[queue + 2], ARGV[3 + 2 * queue], ARGV[4 + 2 * queue]
  taken[queue] = redis.call("ZRANGE", key, "-inf", ARGV[1], "BYSCORE", "LIMIT", 0, most)
  for _, job in ipairs(taken[queue]) do
    redis.call("ZADD", key, now + lease, job)
  end
end
return taken
