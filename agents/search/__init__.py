"""Search: by a tree, or by looking ahead with a learnt value."""
