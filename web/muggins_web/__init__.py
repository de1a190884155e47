"""The browser table: static files, in a package so that the wheel carries them."""
