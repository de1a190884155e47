"""What every route shares: parsing, fields, errors, guards and the OpenAPI spec."""
