"""Opportunistic containers: how the ResourceManager hands them out, and how nodes queue them."""
