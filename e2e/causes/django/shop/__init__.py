"""A small shop that is nothing but the Django admin."""
