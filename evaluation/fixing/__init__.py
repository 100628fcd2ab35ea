"""From finding to fix: rules side by side, sweeps of a setting, and the search for a patch."""
