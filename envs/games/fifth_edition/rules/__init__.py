"""The rules of a fight, a chapter to a file. Distances are in squares of five feet."""
