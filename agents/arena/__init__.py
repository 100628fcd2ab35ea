"""The compiled loop that pits players against each other, and the cores that it runs on."""
