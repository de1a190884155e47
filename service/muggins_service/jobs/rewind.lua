#!lua
-- Forget what a clock that ran fast wrote: a heartbeat in the future, and outages that end there.
-- KEYS: heartbeat, outages
-- ARGV: now; the latest time that can be true
redis.call("HSET", KEYS[1], "last", ARGV[1], "saved", ARGV[1])
redis.call("ZREMRANGEBYSCORE", KEYS[2], "(" .. ARGV[2], "+inf")
