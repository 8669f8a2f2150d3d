version: 1
title: Weights need no arithmetic
summary: A weight is a share of the siblings’ total, so one can change alone.
story: >-
  Three busy queues share 120 GiB by weight: etl has 3w, ml has 2w and adhoc has 1w.
question:
  text: How much memory does ml get?
  choices: [20 GiB, 40 GiB, 60 GiB]
  answer: 2
  because: The weights add up to 6, so ml gets 2 sixths of 120 GiB.
controls:
  - {name: etl, label: etl, property: yarn.scheduler.capacity.root.etl.capacity}
  - {name: ml, label: ml, property: yarn.scheduler.capacity.root.ml.capacity}
  - {name: adhoc, label: adhoc, property: yarn.scheduler.capacity.root.adhoc.capacity}
goal:
  text: Give ml half the cluster, and leave the others enough.
  checks:
    - {text: ml holds 60 GiB or more, at: 120, queue: root.ml, measure: memory-mb, at_least: 61440}
    - {text: etl holds 45 GiB or more, at: 120, queue: root.etl, measure: memory-mb, at_least: 46080}
    - {text: adhoc holds 15 GiB or more, at: 120, queue: root.adhoc, measure: memory-mb, at_least: 15360}
hints:
  - A weight is a number followed by w. In legacy queue mode, siblings cannot mix weights with percentages.
  - For half the cluster, ml must weigh as much as the other two together.
solution:
  set: {ml: 4w}
  text: Raise one weight and the others shrink in proportion. Nothing has to add up to 100.
charts: [allocation, standing, icicle]
start:
  yarn:
    properties:
      yarn.scheduler.capacity.root.queues: etl,ml,adhoc
      yarn.scheduler.capacity.root.etl.capacity: 3w
      yarn.scheduler.capacity.root.ml.capacity: 2w
      yarn.scheduler.capacity.root.adhoc.capacity: 1w
    nodes: [{name: worker, count: 6, resources: {memory-mb: 20480, vcores: 8}}]
    apps:
      - {name: ingest, queue: etl, requests: [{count: 24, resources: {memory-mb: 5120, vcores: 1}, duration: 300}]}
      - {name: train, queue: ml, requests: [{count: 24, resources: {memory-mb: 5120, vcores: 1}, duration: 300}]}
      - {name: explore, queue: adhoc, requests: [{count: 8, resources: {memory-mb: 5120, vcores: 1}, duration: 300}]}
