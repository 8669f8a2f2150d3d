version: 1
title: The vcores that nobody counts
summary: By default, YARN schedules on memory alone.
story: >-
  Two nodes have 32 GiB and 8 vcores each. An encoder asks for 24 containers of 2 GiB and 4 vcores, and keeps
  every core that it asked for busy.
question:
  text: How many containers run at once?
  choices: ["4, which fills the 16 vcores", "16, one for each vcore", All 24]
  answer: 3
  because: The default calculator looks only at memory, and books each container as 1 vcore. 96 busy threads now share 16 cores.
controls:
  - name: calculator
    label: Resource calculator
    property: yarn.scheduler.capacity.resource-calculator
    choices:
      org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator: Memory only
      org.apache.hadoop.yarn.util.resource.DominantResourceCalculator: Dominant
  - {name: nodes, label: Nodes, range: [1, 6, 1], field: [yarn, nodes, worker, count], help: Each has 32 GiB and 8 vcores.}
goal:
  text: Run eight containers at a time, each with the 4 vcores that it asked for.
  checks:
    - {text: Exactly 8 containers run, at: 60, app: encoder, measure: running, at_least: 8, at_most: 8}
    - {text: They hold 32 vcores, at: 60, queue: root.video, measure: vcores, at_least: 32}
hints:
  - No number of nodes helps while the scheduler ignores vcores.
  - With the dominant calculator, a node of 8 vcores holds two of these containers.
solution:
  set: {calculator: org.apache.hadoop.yarn.util.resource.DominantResourceCalculator, nodes: 4}
  text: The dominant calculator counts every resource. The cluster was never large enough; now the scheduler knows it.
charts: [allocation, nodes, reasons]
resource: vcores
start:
  yarn:
    properties:
      yarn.scheduler.capacity.root.queues: video
      yarn.scheduler.capacity.root.video.capacity: 100
    nodes: [{name: worker, count: 2, resources: {memory-mb: 32768, vcores: 8}}]
    apps:
      - {name: encoder, queue: video, requests: [{count: 24, resources: {memory-mb: 2048, vcores: 4}, duration: 120}]}
