"""The web framework: elements, actions, and the one exchange that applies actions and repaints a tab."""
