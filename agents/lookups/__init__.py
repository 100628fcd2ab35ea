"""Players that look up what each action has been worth."""
