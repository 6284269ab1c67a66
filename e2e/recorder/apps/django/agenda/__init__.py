"""Adds events to the shop, for the widgets of the admin that it does not use."""
