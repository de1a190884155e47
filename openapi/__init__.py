"""The generated OpenAPI document, and the program that writes it."""
