version: 1
title: Taking it back
summary: A guarantee is only as quick as the preemption behind it.
story: >-
  research and billing are each guaranteed half of 64 GiB. A backfill in research has borrowed it all, for containers
  that run ten minutes. After one minute, billing asks for its half.
question:
  text: When does billing start?
  choices: [At once, After about 15 seconds, After about nine minutes]
  answer: 3
  because: Preemption is off by default. A guarantee then only puts billing first in line when a container ends.
controls:
  - {name: monitor, label: Preemption, property: yarn.resourcemanager.scheduler.monitor.enable}
  - name: pace
    label: Share of the excess taken in a round
    range: [0.1, 1, 0.1]
    property: yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor
  - name: round
    label: Cap on a round, as a share of the cluster
    range: [0.1, 1, 0.1]
    property: yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round
goal:
  text: Give billing its half within a minute of asking.
  checks:
    - {text: billing holds 32 GiB, at: 120, queue: root.billing, measure: memory-mb, at_least: 32768}
    - {text: The backfill loses at most 8 containers, at: 300, app: backfill, measure: killed, at_most: 8}
hints:
  - Turn preemption on, and watch how slowly the share comes back.
  - Two settings cap each round, and the smaller one decides. Every container also gets 15 seconds of warning.
solution:
  set: {monitor: true, pace: 1, round: 0.5}
  text: Preemption takes back only what was borrowed. The price is the work that the killed containers had done.
charts: [allocation, standing, reasons]
start:
  yarn:
    properties:
      yarn.scheduler.capacity.root.queues: research,billing
      yarn.scheduler.capacity.root.research.capacity: 50
      yarn.scheduler.capacity.root.research.user-limit-factor: 2
      yarn.scheduler.capacity.root.billing.capacity: 50
    nodes: [{name: worker, count: 4, resources: {memory-mb: 16384, vcores: 8}}]
    apps:
      - {name: backfill, queue: research, requests: [{count: 16, resources: {memory-mb: 4096, vcores: 1}, duration: 600}]}
      - name: invoices
        queue: billing
        submit: 60
        requests: [{count: 8, resources: {memory-mb: 4096, vcores: 1}, duration: 300}]
