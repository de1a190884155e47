-- Read Redis's clock and the last heartbeat. It writes nothing, so a full Redis answers too.
-- KEYS: heartbeat
-- Returns {seconds, microseconds, the heartbeat or nil}.
local time = redis.call("TIME")
return {time[1], time[2], redis.call("HGET", KEYS[1], "last")}
