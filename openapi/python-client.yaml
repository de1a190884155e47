# Settings for openapi-python-client, which otherwise drops the answers of board.svg and board.png.
content_type_overrides:
  image/png: application/octet-stream
  image/svg+xml: text/plain
