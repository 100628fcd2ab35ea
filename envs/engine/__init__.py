"""The compiled engine. Editing any file here recompiles every game."""
