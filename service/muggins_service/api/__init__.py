"""HTTP: routes, the schemas that check and describe them, and the OpenAPI spec."""
