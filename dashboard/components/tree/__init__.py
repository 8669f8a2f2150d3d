"""The tree of YARN queues or Mesos roles. `tree(frame)` draws it; the chosen one is `frame.view["queue"]`."""

from dashboard.components.tree.drawing import tree

__all__ = ["tree"]
