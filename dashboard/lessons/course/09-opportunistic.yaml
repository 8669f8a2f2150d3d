version: 1
title: Queueing on the node
summary: A node admits opportunistic containers by its free resources, or by queue length.
story: >-
  One node has room for four containers. A job sends it ten opportunistic ones, each a minute long. The node admits
  them BY_RESOURCES, and the ResourceManager, which ranks nodes by QUEUE_WAIT_TIME, sends all ten at once.
question:
  text: What happens to the six that do not fit?
  choices: [They queue on the node, The node refuses them, They push out the first four]
  answer: 2
  because: BY_RESOURCES admits a container only if the node has room for it beside all that it already holds.
controls:
  - name: policy
    label: Admit by
    property: yarn.nodemanager.opportunistic-containers-queue-policy
    choices: {BY_RESOURCES: Resources, BY_QUEUE_LEN: Queue length}
  - {name: length, label: Queue length, range: [0, 10, 1], property: yarn.nodemanager.opportunistic-containers-max-queue-length}
goal:
  text: Get all ten done on this one node.
  checks:
    - {text: None is refused, at: 300, app: thumbnails, measure: rejected, at_most: 0}
    - {text: All 10 finish, at: 300, app: thumbnails, measure: finished, at_least: 10}
hints:
  - The queue length counts only under BY_QUEUE_LEN.
  - Four start at once. How many must wait?
solution:
  set: {policy: BY_QUEUE_LEN, length: 6}
  text: BY_QUEUE_LEN lets the rest wait on the node, and each starts as soon as another ends.
charts: [allocation, reasons]
start:
  yarn:
    properties:
      yarn.resourcemanager.opportunistic-container-allocation.enabled: true
      yarn.resourcemanager.nm-container-queuing.load-comparator: QUEUE_WAIT_TIME
      yarn.nodemanager.opportunistic-containers-queue-policy: BY_RESOURCES
      yarn.nodemanager.opportunistic-containers-max-queue-length: 2
      yarn.scheduler.capacity.root.queues: default
      yarn.scheduler.capacity.root.default.capacity: 100
    nodes: [{name: worker, resources: {memory-mb: 8192, vcores: 4}}]
    apps:
      - name: thumbnails
        requests: [{count: 10, resources: {memory-mb: 2048, vcores: 1}, duration: 60, execution: OPPORTUNISTIC}]
