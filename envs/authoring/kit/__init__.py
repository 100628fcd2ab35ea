"""The mechanics that most games share. Each is a part to take or leave."""
