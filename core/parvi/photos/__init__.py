"""Photos: reading them as rows, and showing them as albums."""
