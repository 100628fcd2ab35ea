"""What `quintain play` serves besides the public calls. Its routes are for its own page, and may change."""
