"""Listing the steps of the past, and mending one."""
