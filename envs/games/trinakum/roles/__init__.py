"""A file for each role or archetype: what it grants, and how that plays."""
