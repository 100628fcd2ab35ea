"""Features, spells and weapon properties that are data: read from TOML, kept in the setup, and played by few rules."""
