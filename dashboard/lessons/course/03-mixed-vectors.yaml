version: 1
title: Mixed capacity vectors
summary: Absolute amounts come first, then percentages, and weights share the rest.
story: >-
  Legacy queue mode is off, so siblings may mix their kinds of capacity. Of 100 GiB, serving has a fixed 20 GiB,
  etl has 50%, and adhoc has a weight of 1. All three are busy.
question:
  text: How much memory does etl get?
  choices: [30 GiB, 40 GiB, 50 GiB]
  answer: 2
  because: Absolute amounts are taken first. etl gets 50% of the 80 GiB that remain, and the weight takes the rest.
controls:
  - {name: serving, label: serving, property: yarn.scheduler.capacity.root.serving.capacity}
  - {name: etl, label: etl, property: yarn.scheduler.capacity.root.etl.capacity}
goal:
  text: serving has doubled. Give it 40 GiB, and let etl have 45 GiB.
  checks:
    - {text: serving holds 40 GiB or more, at: 120, queue: root.serving, measure: memory-mb, at_least: 40960}
    - {text: etl holds 45 GiB or more, at: 120, queue: root.etl, measure: memory-mb, at_least: 46080}
    - {text: adhoc holds 15 GiB or more, at: 120, queue: root.adhoc, measure: memory-mb, at_least: 15360}
hints:
  - In a vector, a bare number is an amount. Memory is in MiB, so 40 GiB is 40960.
  - Once serving has 40 GiB, etl’s percentage counts from the 60 GiB that remain.
solution:
  set: {serving: "[memory=40960,vcores=2w]", etl: "[memory=75%,vcores=50%]"}
  text: A fixed amount that grows takes from every percentage beside it. Each resource in a vector has its own kind.
charts: [allocation, standing, icicle]
start:
  yarn:
    properties:
      yarn.scheduler.capacity.legacy-queue-mode.enabled: false
      yarn.scheduler.capacity.root.queues: serving,etl,adhoc
      yarn.scheduler.capacity.root.serving.capacity: "[memory=20480,vcores=2w]"
      yarn.scheduler.capacity.root.etl.capacity: "[memory=50%,vcores=50%]"
      yarn.scheduler.capacity.root.adhoc.capacity: "[memory=1w,vcores=1w]"
    nodes: [{name: worker, count: 5, resources: {memory-mb: 20480, vcores: 8}}]
    apps:
      - {name: api, queue: serving, requests: [{count: 12, resources: {memory-mb: 5120, vcores: 1}, duration: 300}]}
      - {name: ingest, queue: etl, requests: [{count: 18, resources: {memory-mb: 5120, vcores: 1}, duration: 300}]}
      - {name: explore, queue: adhoc, requests: [{count: 12, resources: {memory-mb: 5120, vcores: 1}, duration: 300}]}
