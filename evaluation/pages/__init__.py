"""Results as people read them: a page, Markdown, or a few lines in a terminal. All are drawn from the JSON alone."""
