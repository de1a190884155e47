"""What every store shares: connections, topologies, pipelining and encoding."""
