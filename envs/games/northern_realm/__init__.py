"""Northern Realm, a d6 game of initiative, immediate actions and grappling, from The Northern Realm blog."""
