"""YARN's CapacityScheduler."""
