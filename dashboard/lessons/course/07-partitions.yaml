version: 1
title: Borrowing a partition
summary: The two scheduling modes decide whether idle labelled nodes are lent out.
story: >-
  Two plain nodes and two idle nodes of an exclusive gpu partition have 16 GiB each. A batch job asks for 16
  containers of 4 GiB, and names no partition.
question:
  text: How many of its containers run at once?
  choices: ["8, on the plain nodes", "16, on all four nodes", None]
  answer: 1
  because: An exclusive partition is scheduled only with RESPECT_PARTITION_EXCLUSIVITY, so it serves only work that asks for it.
controls:
  - name: exclusive
    label: The gpu partition
    field: [yarn, partitions, gpu, exclusive]
    choices: {"true": Exclusive, "false": Shared}
    help: A label is exclusive unless it is added with exclusive=false.
  - {name: nodes, label: Plain nodes, range: [1, 3, 1], field: [yarn, nodes, plain, count], help: Each has 16 GiB.}
goal:
  text: Run the whole job at once.
  checks:
    - {text: All 16 containers run, at: 90, app: batch, measure: running, at_least: 16}
hints:
  - Three plain nodes hold only 12 containers. The rest of the room is in the gpu partition.
solution:
  set: {exclusive: false}
  text: >-
    A shared partition gets a second pass, with IGNORE_PARTITION_EXCLUSIVITY, which lends what is idle to work that
    names no partition. Masters never borrow.
charts: [allocation, nodes, reasons]
start:
  yarn:
    properties:
      yarn.scheduler.capacity.root.queues: batch,ml
      yarn.scheduler.capacity.root.batch.capacity: 50
      yarn.scheduler.capacity.root.batch.user-limit-factor: 4
      yarn.scheduler.capacity.root.batch.accessible-node-labels: " "
      yarn.scheduler.capacity.root.ml.capacity: 50
      yarn.scheduler.capacity.root.ml.accessible-node-labels: gpu
      yarn.scheduler.capacity.root.accessible-node-labels.gpu.capacity: 100
      yarn.scheduler.capacity.root.ml.accessible-node-labels.gpu.capacity: 100
    partitions: [{name: gpu, exclusive: true}]
    nodes:
      - {name: plain, count: 2, resources: {memory-mb: 16384, vcores: 8}}
      - {name: gpu, count: 2, partition: gpu, resources: {memory-mb: 16384, vcores: 8}}
    apps:
      - {name: batch, queue: batch, requests: [{count: 16, resources: {memory-mb: 4096, vcores: 1}, duration: 180}]}
