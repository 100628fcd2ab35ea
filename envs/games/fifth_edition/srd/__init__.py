"""Rebuilds the tables of creatures, weapons and armor from Open5e's JSON files of the SRD 5.1."""
