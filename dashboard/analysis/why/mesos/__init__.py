"""The Mesos allocator's rules, explained, and the levers that move them."""
