"""All that touches Numba. Nothing else imports it."""
