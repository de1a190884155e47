"""What the API answers, field for field. The spec describes each; unknown fields are ignored."""
