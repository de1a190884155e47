-- Write to a key, and leave it as it was.
-- WAIT answers only for what its own connection wrote. After this it answers for the key as it is
-- now, even if the command before only read it, or found its work done by an earlier try.
-- KEYS: the key
local expires_at = redis.call("PEXPIRETIME", KEYS[1])
if expires_at > 0 then
  redis.call("PEXPIREAT", KEYS[1], expires_at)
elseif expires_at == -1 then
  redis.call("EXPIRE", KEYS[1], 1000000)
  redis.call("PERSIST", KEYS[1])
end
