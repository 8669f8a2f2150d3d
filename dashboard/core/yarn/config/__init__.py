"""What Hadoop makes of a set of properties: the queue tree, its capacities and its verdict."""
