"""Outside formats in and out. `load` reads any mix of files, and `exports` lists what can be written."""
