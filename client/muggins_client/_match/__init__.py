"""The match runner behind `muggins match`. The command is its public face."""
