"""Rate limits, counted in Redis so that they hold across workers and instances."""
