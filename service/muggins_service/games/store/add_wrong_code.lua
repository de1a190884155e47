#!lua
-- Remember a wrong code that an address tried, until the window that its first one began is over.
-- KEYS: the address's wrong codes
-- ARGV: the code; the window (ms)
redis.call("SADD", KEYS[1], ARGV[1])
redis.call("PEXPIRE", KEYS[1], ARGV[2], "NX")
