"""One module for each format that is read. Each has `recognises(source)` and `read(source, draft)`."""
