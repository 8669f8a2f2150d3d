"""What surrounds every page: the top bar and its dialogs."""
