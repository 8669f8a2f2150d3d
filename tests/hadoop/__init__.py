"""Real Hadoop as the judge of the YARN model."""
