"""The rules that hold for everybody, a file for each chapter."""
