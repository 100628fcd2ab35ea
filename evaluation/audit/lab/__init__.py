"""What an audit is asked to do, and where it plays, counts and keeps its fights."""
