"""The hierarchical DRF allocator of Mesos."""
