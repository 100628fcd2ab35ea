"""Steam Thieves: position, effect and clocks. It is written with the public authoring interface alone."""
