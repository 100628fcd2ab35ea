"""What `define_game` supplies for all that an author leaves out."""
