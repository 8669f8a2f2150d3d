"""The properties that are simulated, described for people. `catalogue` looks them up."""
