"""The pages. Every module or package here that has a `PAGE` is served."""
