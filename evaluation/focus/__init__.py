"""Judges one feature, item, spell, action or monster: what is it worth to whoever has it?"""
