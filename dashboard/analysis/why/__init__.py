"""Why one app waits or was refused, and the smallest changes that would start it."""
