# Settings for openapi-python-client, which otherwise drops the answer of board.svg.
content_type_overrides:
  image/svg+xml: text/plain
