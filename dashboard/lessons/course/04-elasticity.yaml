version: 1
title: Idle cluster, waiting job
summary: A queue may borrow idle capacity, but one user may not until you say so.
story: >-
  adhoc is guaranteed 25% of 80 GiB, and its maximum is 100%. One user asks it for 80 GiB in containers of 4 GiB.
  Nothing else is running until an urgent job reaches prod after two minutes.
question:
  text: How much does that user hold in the first minute?
  choices: [All 80 GiB, 40 GiB, 24 GiB]
  answer: 3
  because: The user limit factor is 1 by default, which stops one user a container past the 20 GiB guarantee, however idle the cluster is.
controls:
  - {name: factor, label: User limit factor, range: [1, 5, 0.5], property: yarn.scheduler.capacity.root.adhoc.user-limit-factor}
  - {name: maximum, label: Maximum capacity of adhoc, unit: "%", range: [25, 100, 5], property: yarn.scheduler.capacity.root.adhoc.maximum-capacity}
goal:
  text: Let the user borrow, and still leave room for the urgent job.
  checks:
    - {text: adhoc holds 56 GiB or more, at: 60, queue: root.adhoc, measure: memory-mb, at_least: 57344}
    - {text: The urgent job runs all 5 containers, at: 150, app: urgent, measure: running, at_least: 5}
hints:
  - The reasons chart names the limit that holds the user back.
  - Without preemption, borrowed memory comes back only as containers end. A maximum capacity keeps some free.
solution:
  set: {factor: 4, maximum: 75}
  text: The factor decides how far one user may grow past the guarantee, and the maximum how far the whole queue may.
charts: [allocation, standing, reasons]
start:
  yarn:
    properties:
      yarn.scheduler.capacity.root.queues: prod,adhoc
      yarn.scheduler.capacity.root.prod.capacity: 75
      yarn.scheduler.capacity.root.adhoc.capacity: 25
      yarn.scheduler.capacity.root.adhoc.maximum-capacity: 100
    nodes: [{name: worker, count: 5, resources: {memory-mb: 16384, vcores: 8}}]
    apps:
      - {name: explore, queue: adhoc, requests: [{count: 20, resources: {memory-mb: 4096, vcores: 1}, duration: 240}]}
      - name: urgent
        queue: prod
        submit: 120
        requests: [{count: 5, resources: {memory-mb: 4096, vcores: 1}, duration: 180}]
