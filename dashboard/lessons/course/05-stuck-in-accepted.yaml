version: 1
title: Stuck in ACCEPTED
summary: Application masters have a budget of their own, and it is small.
story: >-
  Four notebooks start, ten seconds apart, on an empty cluster of 80 GiB with one queue. Each needs a master of
  4 GiB and two workers of 4 GiB: 48 GiB in all.
question:
  text: How many notebooks are running after a minute?
  choices: [All four, Two, One]
  answer: 2
  because: Masters may hold only 10% of the queue by default. 8 GiB is two masters, so the other apps stay ACCEPTED.
controls:
  - {name: nodes, label: Nodes, range: [5, 8, 1], field: [yarn, nodes, worker, count], help: Each has 16 GiB.}
  - {name: masters, label: Share for masters, range: [0.05, 0.5, 0.05], property: yarn.scheduler.capacity.maximum-am-resource-percent}
goal:
  text: Have all four notebooks working within a minute.
  checks:
    - {text: The third notebook runs 2 workers, at: 60, app: notebook-3, measure: running, at_least: 2}
    - {text: The fourth notebook runs 2 workers, at: 60, app: notebook-4, measure: running, at_least: 2}
hints:
  - Most of the cluster is idle, so more nodes are a costly way to raise a 10% limit.
  - Four masters need 16 GiB. What share of 80 GiB is that?
solution:
  set: {masters: 0.2}
  text: The masters’ share now holds all four. The limit is there so that masters cannot leave their workers no room.
charts: [allocation, reasons-over-time, reasons]
start:
  yarn:
    properties:
      yarn.scheduler.capacity.root.queues: notebooks
      yarn.scheduler.capacity.root.notebooks.capacity: 100
    nodes: [{name: worker, count: 5, resources: {memory-mb: 16384, vcores: 8}}]
    apps:
      - &notebook
        name: notebook-1
        queue: notebooks
        master: {memory-mb: 4096, vcores: 1}
        requests: [{count: 2, resources: {memory-mb: 4096, vcores: 1}, duration: 300}]
      - {<<: *notebook, name: notebook-2, submit: 10}
      - {<<: *notebook, name: notebook-3, submit: 20}
      - {<<: *notebook, name: notebook-4, submit: 30}
