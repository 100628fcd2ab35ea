"""Whatever picks an action, and the loop that pits two such things against each other."""
