"""What streams and long polls share: being woken, their limits, and who is online."""
