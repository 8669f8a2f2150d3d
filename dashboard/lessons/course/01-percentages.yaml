version: 1
title: A share of a share
summary: Percentages count from the parent, and siblings must add up to 100.
story: >-
  The cluster has 100 GiB. prod has 60% and analytics 40%. Inside analytics, reports has 25% and adhoc 75%.
  All three have more work than they can run.
question:
  text: How much memory does reports get?
  choices: [10 GiB, 25 GiB, 40 GiB]
  answer: 1
  because: A percentage is a share of the parent. 25% of 40% of 100 GiB is 10 GiB.
controls:
  - {name: prod, label: prod, unit: "%", property: yarn.scheduler.capacity.root.prod.capacity}
  - {name: analytics, label: analytics, unit: "%", property: yarn.scheduler.capacity.root.analytics.capacity}
  - {name: reports, label: analytics › reports, unit: "%", property: yarn.scheduler.capacity.root.analytics.reports.capacity}
  - {name: adhoc, label: analytics › adhoc, unit: "%", property: yarn.scheduler.capacity.root.analytics.adhoc.capacity}
goal:
  text: Give reports 30 GiB, and leave the others enough.
  checks:
    - {text: reports holds 30 GiB or more, at: 120, queue: root.analytics.reports, measure: memory-mb, at_least: 30720}
    - {text: adhoc holds 20 GiB or more, at: 120, queue: root.analytics.adhoc, measure: memory-mb, at_least: 20480}
    - {text: prod holds 50 GiB or more, at: 120, queue: root.prod, measure: memory-mb, at_least: 51200}
hints:
  - Hadoop refuses siblings that do not add up to 100, so changes come in pairs.
  - reports and adhoc need 50 GiB between them. Size analytics first, then split it.
solution:
  set: {prod: 50, analytics: 50, reports: 60, adhoc: 40}
  text: Shares multiply down the tree, so growing a child often means growing its parent first.
charts: [allocation, standing, icicle]
start:
  yarn:
    properties:
      yarn.scheduler.capacity.root.queues: prod,analytics
      yarn.scheduler.capacity.root.prod.capacity: 60
      yarn.scheduler.capacity.root.analytics.capacity: 40
      yarn.scheduler.capacity.root.analytics.queues: reports,adhoc
      yarn.scheduler.capacity.root.analytics.reports.capacity: 25
      yarn.scheduler.capacity.root.analytics.adhoc.capacity: 75
    nodes: [{name: worker, count: 5, resources: {memory-mb: 20480, vcores: 8}}]
    apps:
      - {name: billing, queue: prod, requests: [{count: 24, resources: {memory-mb: 5120, vcores: 1}, duration: 300}]}
      - {name: weekly, queue: reports, requests: [{count: 8, resources: {memory-mb: 5120, vcores: 1}, duration: 300}]}
      - {name: explore, queue: adhoc, requests: [{count: 12, resources: {memory-mb: 5120, vcores: 1}, duration: 300}]}
